"""Writes a backup: a zip of manifest.json and, for each table, one JSON array a row."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version as installed_version
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from school.backups import schema
from school.data_folder import whole_or_not_at_all
from school.models import ScheduledJob

FORMAT = 1
MANIFEST = "manifest.json"
ROWS_AT_A_TIME = 2000


class CannotBackUp(Exception):
    pass


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def looks_like_backup(path: Path) -> bool:
    """Even one that is cut off: a zip file starts with the name of its first member."""
    with path.open("rb") as file:
        return file.read(100)[30:].startswith(b"tables/")


def write_backup(*, path: Path) -> int:
    """Returns the number of rows. The site can be in use: all tables are read as of one moment."""
    now = timezone.now()
    with _one_moment():
        version = schema.applied_version()
        if not version:
            raise CannotBackUp(f"There is no data to back up in {settings.DATA_FOLDER}.")
        if not version <= schema.newest_version():
            raise CannotBackUp("The database belongs to a newer release. Upgrade first.")
        with (
            whole_or_not_at_all(path) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
        ):
            tables = {
                name: _write_table(archive, name, table)
                for name, table in schema.tables_at(version).items()
            }
            manifest = {
                "format": FORMAT,
                "release": installed_version("secretcode"),
                "made_at": now.isoformat(),
                "time_zone": settings.TIME_ZONE,
                "secret_key": settings.SECRET_KEY,
                "migrations": sorted(version),
                "tables": tables,
            }
            archive.writestr(MANIFEST, json.dumps(manifest))
    # The backup is good even if the database is too full to take note of it.
    with suppress(Error):
        ScheduledJob.objects.update_or_create(
            name=ScheduledJob.Name.BACKUP, defaults={"done_at": now}
        )
    return sum(table["rows"] for table in tables.values())


@contextmanager
def _one_moment() -> Iterator[None]:
    # Not atomic(): on SQLite that would take the write lock, and stop the site meanwhile.
    begin = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {begin}")
        try:
            yield
        finally:
            with suppress(Error):
                cursor.execute("ROLLBACK")


def _write_table(archive: zipfile.ZipFile, name: str, table: schema.Table) -> dict[str, Any]:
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
    return {"columns": list(columns), "rows": count}
