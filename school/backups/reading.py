"""Reads a backup without touching a database. Whatever is wrong with it raises BadBackup."""

import json
import operator
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from itertools import chain
from typing import IO, Any

from django.core.exceptions import ValidationError

from school.backups import schema, values
from school.backups.progress import Progress, unseen
from school.backups.writing import FORMAT, MANIFEST, member

# No line is unpacked past this, so that a hostile file cannot fill the memory.
LONGEST_LINE = 16 * 1024 * 1024
BYTES_AT_A_TIME = 256 * 1024
METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
DAMAGED = "it is cut off, damaged, or not a backup of this site"
NEWER = "a newer release made it. Upgrade first"

Row = tuple[Any, ...]

_tables_at = cache(schema.tables_at)
_newest_version = cache(schema.newest_version)


class BadBackup(Exception):
    pass


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,  # an encrypted member, or JSON nested too deeply
        ValidationError,
        ArithmeticError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        raise BadBackup(DAMAGED) from error


class Backup:
    def __init__(self, file: IO[bytes]) -> None:
        with _as_damage():
            self._archive = zipfile.ZipFile(file)
            # Other methods unpack without regard to the length that is asked for.
            if {part.compress_type for part in self._archive.infolist()} - METHODS:
                raise BadBackup(DAMAGED)
            with self._archive.open(MANIFEST) as text:
                manifest = json.loads(text.read(LONGEST_LINE))
            if manifest["format"] > FORMAT:
                raise BadBackup(NEWER)
            self.version = frozenset((app, name) for app, name in manifest["migrations"])
            if not self.version <= _newest_version():
                raise BadBackup(NEWER)
            self.made_at = datetime.fromisoformat(manifest["made_at"])
            self.time_zone = str(manifest["time_zone"])
            self.secret_key: str = manifest["secret_key"]
            self.tables = _tables_at(self.version)
            self._listed = manifest["tables"]
            has_key = self.secret_key.strip() and self.secret_key.isprintable()
            whole = self.version and self._listed.keys() == self.tables.keys()
            if not (manifest["format"] == FORMAT and has_key and whole and self.made_at.tzinfo):
                raise BadBackup(DAMAGED)

    def columns(self, table: str) -> list[str]:
        with _as_damage():
            listed = list(self._listed[table]["columns"])
            if sorted(listed) != sorted(schema.columns_of(self.tables[table])):
                raise BadBackup(DAMAGED)
        return listed

    def size_of(self, table: str) -> int:
        with _as_damage():
            size = operator.index(self._listed[table]["rows"])
        if not 0 <= size < 2**63:
            raise BadBackup(DAMAGED)
        return size

    @property
    def size(self) -> int:
        return sum(map(self.size_of, self.tables))

    def batches(self, table: str) -> Iterator[list[Row]]:
        """Values as the database's driver takes them, in the order of `columns`."""
        fields = schema.columns_of(self.tables[table])
        readers = [values.reader(fields[column]) for column in self.columns(table)]
        with _as_damage():
            for lines in self._lines(table):
                rows = json.loads(b"[%b]" % b",".join(lines))
                if len(rows) != len(lines) or {*map(type, rows)} != {list}:
                    raise BadBackup(DAMAGED)
                columns = zip(readers, zip(*rows, strict=True), strict=True)
                yield list(zip(*(read(column) for read, column in columns), strict=True))

    def rows(self, table: str) -> Iterator[Row]:
        return chain.from_iterable(self.batches(table))

    def verify(self, progress: Progress = unseen) -> None:
        """A quick pass over all checksums and row counts."""
        with progress("Checking", self.size) as advance:
            for table in self.tables:
                self.columns(table)
                for lines in self._lines(table):
                    advance(len(lines))

    def _lines(self, table: str) -> Iterator[list[bytes]]:
        left, rest = self.size_of(table), b""
        with _as_damage(), self._archive.open(member(table)) as file:
            while block := file.read(BYTES_AT_A_TIME):
                *lines, rest = (rest + block).split(b"\n")
                left -= len(lines)
                if left < 0 or max(map(len, [*lines[:1], rest])) >= LONGEST_LINE:
                    raise BadBackup(DAMAGED)
                if lines:
                    yield lines
        if left or rest:
            raise BadBackup(DAMAGED)
