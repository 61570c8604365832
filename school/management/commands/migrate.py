from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate

from school import locks
from school.backups import schema, shelf
from school.management.failures import failures_in_one_line


class Command(migrate.Command):
    help = "Bring the database up to this release, after backing it up."

    def handle(self, *args: Any, **options: Any) -> None:
        with failures_in_one_line():
            applied, newest = schema.applied_version(), schema.newest_version()
            if not applied <= newest:
                raise CommandError(
                    "The database belongs to a newer release. Install that release again, or "
                    "restore the backup from before the upgrade into an empty data folder."
                )
            only_looks = options["plan"] or options["check_unapplied"]
            if applied and (applied != newest or options["migration_name"]) and not only_looks:
                path = shelf.back_up(occasion="before-migration")
                self.stdout.write(f"Backed up to {path} before migrating.")
            locks.allow_idle_transactions()
        super().handle(*args, **options)
