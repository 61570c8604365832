"""The tables as they were at any schema version, and their values as JSON."""

import datetime
from collections.abc import Iterable
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.functions import Cast

# A schema version is the set of applied migrations, each as (app, name).
Version = frozenset[tuple[str, str]]
Table = type[models.Model]
Column = models.Field[Any, Any]


def applied_version() -> Version:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def newest_version() -> Version:
    return frozenset(MigrationLoader(None).graph.nodes)


def tables_at(version: Version) -> dict[str, Table]:
    state = MigrationLoader(None).project_state(sorted(version))
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def columns_of(table: Table) -> dict[str, Column]:
    fields: Iterable[Column] = table._meta.local_concrete_fields
    return {str(field.column): field for field in fields if not field.generated}


def selected(column: Column) -> str | models.Func:
    """JSON stays text: that is faster, and keeps JSON's null apart from SQL's."""
    if isinstance(column, models.JSONField):
        return Cast(column.attname, models.TextField())
    return column.attname


def plain(value: object) -> str:
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)
