from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from classrooms.management.base import PlainCommand
from school.backups.progress import on_screen
from school.backups.writing import looks_like_backup, write_backup
from school.management.failures import failures_in_one_line


class Command(PlainCommand):
    help = "Write all data and the secret key to one file. The site can stay in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        with failures_in_one_line():
            self.check_target(path.resolve())
            try:
                rows = write_backup(path=path.resolve(), progress=on_screen)
            except OSError as error:
                raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {rows:,} rows to {path}. It holds secrets: keep it private.")

    def check_target(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise CommandError(f"{path} is not a file. Name the file to write.")
        if path.exists() and path.stat().st_size and not looks_like_backup(path):
            raise CommandError(f"{path} is there already, and is no backup. Name another file.")
