from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from classrooms.management.base import PlainCommand
from school import locks
from school.backups import shelf
from school.backups.progress import on_screen
from school.backups.reading import Backup, BadBackup
from school.backups.restoring import holds_data, restore_backup
from school.backups.writing import CannotBackUp
from school.management.failures import failures_in_one_line


class Command(PlainCommand):
    help = "Load a backup into an empty data folder or database, and bring it up to this release."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the data that is there")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        with failures_in_one_line(), path.open("rb") as file:
            try:
                backup = Backup(file)
                backup.verify(on_screen)
                settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
                with locks.nobody_serving():
                    self.make_way(options["force"])
                    restore_backup(backup=backup, progress=on_screen)
            except BadBackup as fault:
                raise CommandError(f"Cannot restore {path}: {fault}. Nothing changed.") from None
            except BlockingIOError:
                raise CommandError(
                    "The site is running, here or on another machine. Stop it, then restore."
                ) from None
        made_at = timezone.localtime(backup.made_at)
        self.stdout.write(f"Restored the backup of {made_at:%Y-%m-%d %H:%M}.")
        if backup.time_zone != settings.TIME_ZONE:
            self.stdout.write(
                f"Its days were those of {backup.time_zone}, not {settings.TIME_ZONE}. To keep due "
                f"dates and reports as they were, set SECRETCODE_TIME_ZONE={backup.time_zone}."
            )

    def make_way(self, force: bool) -> None:
        if not holds_data():
            return
        if not force:
            raise CommandError("The database holds data. Use an empty one, or add --force.")
        try:
            kept = shelf.back_up(occasion="before-restore", progress=on_screen)
        except CannotBackUp:
            raise CommandError(
                "The database belongs to a newer release, so this one cannot keep a copy of it. "
                "Restore into an empty data folder or database."
            ) from None
        self.stdout.write(f"The data that was there is kept in {kept}.")
