"""Turns a backup's values into what this database's driver takes, a column at a time.

Values in the form that we write take a short cut. Any other goes through Django's field.
"""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from types import NoneType
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from school.backups.schema import Column

Values = Sequence[Any]

# The fields whose values JSON holds as they are.
AS_THEY_ARE: dict[type, type] = {
    models.AutoField: int,
    models.BigAutoField: int,
    models.BigIntegerField: int,
    models.IntegerField: int,
    models.PositiveIntegerField: int,
    models.PositiveSmallIntegerField: int,
    models.SmallIntegerField: int,
    models.BooleanField: bool,
    models.FloatField: float,
    models.CharField: str,
    models.TextField: str,
    # It stays text, which both databases check.
    models.JSONField: str,
}
UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")
IN_UTC = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.(?!0{6})\d{6})?\+00:00")


def reader(column: Column) -> Callable[[Values], Values]:
    database = connections[DEFAULT_DB_ALIAS]
    kind = type(column.target_field if isinstance(column, models.ForeignKey) else column)
    # PostgreSQL reads both as we write them.
    as_written = database.vendor == "postgresql"

    def through_django(value: Any) -> Any:
        if kind is models.JSONField:
            raise TypeError("JSON must be given as text")
        return column.get_db_prep_save(column.to_python(value), database)

    def uuid(value: Any) -> Any:
        if type(value) is str and UUID.fullmatch(value):
            return value if as_written else value.replace("-", "")
        return through_django(value)

    def time(value: Any) -> Any:
        if type(value) is str and IN_UTC.fullmatch(value) and datetime.fromisoformat(value):
            return value if as_written else value[:-6].replace("T", " ")
        return through_django(value)

    short_cuts: dict[type, Callable[[Any], Any]] = {
        models.UUIDField: uuid,
        models.DateTimeField: time,
    }
    one, plain = short_cuts.get(kind, through_django), {AS_THEY_ARE.get(kind), NoneType}

    def read(values: Values) -> Values:
        types = {*map(type, values)}
        if not types <= plain:
            return list(map(one, values))
        # SQLite's driver looks for an adapter for each bool.
        return list(map(int, values)) if types == {bool} and not as_written else values

    return read
