"""Writes a backup: a zip of manifest.json and, for each table, one JSON array a row."""

import json
import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version as installed_version
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from school import locks
from school.backups import schema
from school.backups.progress import Advance, Progress, unseen
from school.data_folder import whole_or_not_at_all
from school.models import ScheduledJob

FORMAT = 1
MANIFEST = "manifest.json"
ROWS_AT_A_TIME = 2000
# Writing more to the disk in one go would hold up the database's own writes.
BYTES_AT_A_TIME = 4_000_000


class CannotBackUp(Exception):
    pass


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def looks_like_backup(path: Path) -> bool:
    """Even one that is cut off: a zip file starts with the name of its first member."""
    with path.open("rb") as file:
        return file.read(100)[30:].startswith(b"tables/")


def write_backup(
    *, path: Path, progress: Progress = unseen, check: Callable[[Path], None] | None = None
) -> int:
    """Returns the number of rows. The site can be in use: all tables are read as of one moment.

    `check` may refuse the file before it takes its name.
    """
    now = timezone.now()
    with _one_moment():
        version = schema.applied_version()
        if not version:
            raise CannotBackUp(f"There is no data to back up in {settings.DATA_FOLDER}.")
        if not version <= schema.newest_version():
            raise CannotBackUp("The database belongs to a newer release. Upgrade first.")
        tables = schema.tables_at(version)
        total = sum(table._base_manager.count() for table in tables.values())
        manifest = {
            "format": FORMAT,
            "release": installed_version("secretcode"),
            "made_at": now.isoformat(),
            "time_zone": settings.TIME_ZONE,
            "secret_key": settings.SECRET_KEY,
            "migrations": sorted(version),
        }
        with whole_or_not_at_all(path, check) as file, progress("Backing up", total) as advance:
            _write_archive(file, manifest, tables, advance)
    # The backup is good even if the database is too full to take note of it.
    with suppress(Error):
        ScheduledJob.objects.update_or_create(
            name=ScheduledJob.Name.BACKUP, defaults={"done_at": now}
        )
    return total


@contextmanager
def _one_moment() -> Iterator[None]:
    # Not atomic(): on SQLite that would take the write lock, and stop the site meanwhile.
    begin = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {begin}")
        try:
            # Until the rollback.
            locks.allow_idle_transactions()
            yield
        finally:
            with suppress(Error):
                cursor.execute("ROLLBACK")
                if connection.vendor == "sqlite":
                    # The log grew meanwhile. Left to it, the next writer would work it off, and
                    # all others wait.
                    cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _write_archive(
    file: IO[bytes], manifest: dict[str, Any], tables: dict[str, schema.Table], advance: Advance
) -> None:
    on_disk = 0

    def written(rows: int) -> None:
        nonlocal on_disk
        if file.tell() - on_disk > BYTES_AT_A_TIME:
            os.fsync(file.fileno())
            on_disk = file.tell()
        advance(rows)

    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        listed = {name: _write_table(archive, name, one, written) for name, one in tables.items()}
        archive.writestr(MANIFEST, json.dumps(manifest | {"tables": listed}))


def _write_table(
    archive: zipfile.ZipFile, name: str, table: schema.Table, advance: Advance
) -> dict[str, Any]:
    columns = schema.columns_of(table)
    selection = table._base_manager.order_by("pk").values_list(
        *map(schema.selected, columns.values())
    )
    rows = selection.iterator(ROWS_AT_A_TIME)
    encode = json.JSONEncoder(default=schema.plain, separators=(",", ":")).encode
    count = 0
    with archive.open(member(name), "w", force_zip64=True) as file:
        while lines := [encode(row) + "\n" for row in islice(rows, ROWS_AT_A_TIME)]:
            file.write("".join(lines).encode())
            count += len(lines)
            advance(len(lines))
    return {"columns": list(columns), "rows": count}
