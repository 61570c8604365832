"""Replaces the database with a backup, in one transaction: it is all there, or nothing changed."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor

from classrooms.models import Classroom, Teacher
from school import data_folder
from school.backups import schema
from school.backups.loading import load
from school.backups.progress import Progress, unseen
from school.backups.reading import Backup
from school.models import Clock, ScheduledJob
from school.sqlite3.base import DatabaseWrapper as SQLite

ALTERS_A_TABLE = re.compile(r"\b(ALTER|DROP|CREATE|TRUNCATE)\b", re.IGNORECASE)


def holds_data() -> bool:
    """A site that was only started holds none."""
    present = connection.introspection.table_names()
    return any(
        model._meta.db_table in present and model._base_manager.exists()
        for model in (Teacher, Classroom)
    )


def restore_backup(*, backup: Backup, progress: Progress = unseen) -> None:
    with _one_long_transaction():
        _drop_our_tables()
        _migrate_to(backup.version, unseen)
        load(backup, progress)
        _migrate_to(schema.newest_version(), progress)
        # They tell of another machine's backups. Without them the next start makes a new one.
        ScheduledJob.objects.all().delete()
        Clock.objects.update_or_create(pk=1, defaults={"seen_at": backup.made_at})
    data_folder.store_key(backup.secret_key)


@contextmanager
def _one_long_transaction() -> Iterator[None]:
    with ExitStack() as stack:
        if connection.vendor == "sqlite":
            _pragma("cache_size=-100000")
            # A write-ahead log would take every page twice, and grows slow to search. SQLite
            # keeps to it while another program has the database open.
            with suppress(OperationalError):
                _pragma("journal_mode=DELETE")
            stack.callback(_pragma, "journal_mode=WAL")
        # SQLite alters tables only with key checks off, and ignores the switch in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield


def _pragma(setting: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {setting}")


def _drop_our_tables() -> None:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    drop = connection.SchemaEditorClass.sql_delete_table
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(drop % {"table": connection.ops.quote_name(table)})


def _migrate_to(version: schema.Version, progress: Progress) -> None:
    executor = MigrationExecutor(connection)
    targets = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(targets)
        if (migration.app_label, migration.name) in version
    ]
    with progress("Upgrading", len(plan)) as advance, _keys_checked_in_time():

        def count(
            action: str, migration: Migration | None = None, fake: bool | None = False
        ) -> None:
            advance(action == "apply_success")

        executor.progress_callback = count
        executor.migrate(targets, plan=plan)


@contextmanager
def _keys_checked_in_time() -> Iterator[None]:
    """Migrations are written for a transaction each. Here they share one with the loading."""

    def check_first(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if ALTERS_A_TABLE.search(str(sql)):
            connection.check_constraints()
        return execute(sql, *rest)

    database = connections[DEFAULT_DB_ALIAS]
    if isinstance(database, SQLite):
        # Each migration would check every row of every table.
        with database.keys_checked_once():
            yield
    else:
        # PostgreSQL alters no table while checks on it are pending.
        with connection.execute_wrapper(check_first):
            yield
