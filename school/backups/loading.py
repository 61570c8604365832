"""Fills empty tables from a backup, in the way that each database does fastest."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection

from school.backups.progress import Progress
from school.backups.reading import DAMAGED, Backup, BadBackup, Row

# Each gives the statements that drop and make a table's keys and indexes, in the order of making.
SQLITE_INDEXES = """
    SELECT format('DROP INDEX "%%w"', name), sql FROM sqlite_master
    WHERE type = 'index' AND sql IS NOT NULL AND tbl_name = %s
"""
POSTGRESQL_INDEXES = """
    SELECT 'DROP INDEX ' || indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index
    WHERE indrelid = quote_ident(%s)::regclass
        AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid)
"""
POSTGRESQL_KEYS = """
    SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
        format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s',
            conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE conrelid = quote_ident(%s)::regclass AND contype = '{}'
"""
SET_ASIDE = {
    "sqlite": [SQLITE_INDEXES],
    "postgresql": [POSTGRESQL_INDEXES, POSTGRESQL_KEYS.format("u"), POSTGRESQL_KEYS.format("f")],
}


def load(backup: Backup, progress: Progress) -> None:
    quote = connection.ops.quote_name
    try:
        with _indexes_afterwards(backup, progress), progress("Loading", backup.size) as advance:
            for table in backup.tables:
                # A migration may have put rows there, which the backup has too.
                _run(f"DELETE FROM {quote(table)}")
                target = f"{quote(table)} ({', '.join(map(quote, backup.columns(table)))})"
                for rows in backup.batches(table):
                    _insert(target, rows)
                    advance(len(rows))
        connection.check_constraints()
    except (DataError, IntegrityError, OverflowError, UnicodeError) as error:
        raise BadBackup(DAMAGED) from error
    for sql in connection.ops.sequence_reset_sql(no_style(), list(backup.tables.values())):
        _run(sql)
    if connection.vendor == "postgresql":
        # Or migrations and the first lesson are planned as if the tables were empty.
        _run(f"ANALYZE {', '.join(map(quote, backup.tables))}")


def _insert(target: str, rows: list[Row]) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(rows[0]))
            cursor.executemany(f"INSERT INTO {target} VALUES ({places})", rows)


@contextmanager
def _indexes_afterwards(backup: Backup, progress: Progress) -> Iterator[None]:
    """Making an index in one go takes a fraction of the time that adding row by row does."""
    found = []
    with connection.cursor() as cursor:
        for query in SET_ASIDE[connection.vendor]:
            for table in backup.tables:
                cursor.execute(query, [table])
                found += [(drop, make, backup.size_of(table)) for drop, make in cursor.fetchall()]
    for drop, _, _ in reversed(found):
        _run(drop)
    yield
    with progress("Indexing", sum(size for _, _, size in found)) as advance:
        for _, make, size in found:
            _run(make)
            advance(size)


def _run(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
