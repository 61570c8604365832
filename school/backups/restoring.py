"""Replaces the database with a backup, in one transaction: it is all there, or nothing changed."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from classrooms.models import Classroom, Teacher
from school import data_folder
from school.backups import schema
from school.backups.reading import DAMAGED, Backup, BadBackup
from school.backups.writing import ROWS_AT_A_TIME
from school.models import Clock, ScheduledJob

ALTERS_A_TABLE = re.compile(r"\b(ALTER|DROP|CREATE|TRUNCATE)\b", re.IGNORECASE)


def holds_data() -> bool:
    """A site that was only started holds none."""
    present = connection.introspection.table_names()
    return any(
        model._meta.db_table in present and model._base_manager.exists()
        for model in (Teacher, Classroom)
    )


def restore_backup(*, backup: Backup) -> None:
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA cache_size=-100000")
    # SQLite alters tables only with its key checks off, and ignores the switch in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_our_tables()
        _migrate_to(backup.version)
        _load(backup)
        with connection.execute_wrapper(_keys_checked_first):
            _migrate_to(schema.newest_version())
        # They tell of another machine's backups. Without them the next start makes a new one.
        ScheduledJob.objects.all().delete()
        Clock.objects.update_or_create(pk=1, defaults={"seen_at": backup.made_at})
    data_folder.store_key(backup.secret_key)


def _drop_our_tables() -> None:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    drop = connection.SchemaEditorClass.sql_delete_table
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(drop % {"table": connection.ops.quote_name(table)})


def _migrate_to(version: schema.Version) -> None:
    executor = MigrationExecutor(connection)
    targets = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(targets)
        if (migration.app_label, migration.name) in version
    ]
    executor.migrate(targets, plan=plan)


def _keys_checked_first(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """PostgreSQL alters no table while checks on it are pending.

    They are after any change to a row that this transaction loaded, and after earlier migrations.
    """
    if connection.vendor == "postgresql" and ALTERS_A_TABLE.search(str(sql)):
        connection.check_constraints()
    return execute(sql, *rest)


def _load(backup: Backup) -> None:
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        try:
            for table in backup.tables:
                # A migration may have put rows there, which the backup has too.
                cursor.execute(f"DELETE FROM {quote(table)}")
                columns = backup.columns(table)
                insert = (
                    f"INSERT INTO {quote(table)} ({', '.join(map(quote, columns))}) "
                    f"VALUES ({', '.join(['%s'] * len(columns))})"
                )
                rows = backup.rows(table)
                while batch := list(islice(rows, ROWS_AT_A_TIME)):
                    cursor.executemany(insert, batch)
            connection.check_constraints()
        except (DataError, IntegrityError, OverflowError, UnicodeError) as error:
            raise BadBackup(DAMAGED) from error
        for sql in connection.ops.sequence_reset_sql(no_style(), list(backup.tables.values())):
            cursor.execute(sql)
