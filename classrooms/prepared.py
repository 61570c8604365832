"""For the few queries that every answer or move makes.

Building a query with the ORM and turning it into SQL costs about five times as much as running it.
`@prepared` does that once for each connection, and from then on only fills in the arguments.
"""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_FIELDS: dict[type, type[models.Field[Any, Any]]] = {
    bool: models.BooleanField,
    int: models.BigIntegerField,
    str: models.TextField,
    UUID: models.UUIDField,
    datetime: models.DateTimeField,
    date: models.DateField,
}


def prepared(
    build: Callable[Arguments, models.QuerySet[Any, Row]],
) -> Callable[Arguments, list[Row]]:
    """`build` gets stand-ins, so it may only pass its arguments on to lookups.

    They are positional ids, texts or times, never None. All that varies must be among them.
    """

    @wraps(build)
    def run(*values: Any) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        statements = vars(connection).setdefault("prepared_statements", {})
        if build not in statements:
            slots = (_Slot(place, value) for place, value in enumerate(values))
            statements[build] = _Statement(build(*slots), connection)  # type: ignore[call-arg, arg-type]
        rows: list[Row] = statements[build].rows(values)
        return rows

    return run  # type: ignore[return-value]


class _Slot(models.Expression):
    def __init__(self, place: int, example: object) -> None:
        super().__init__(
            next(field() for kind, field in _FIELDS.items() if isinstance(example, kind))
        )
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    """Lets Django convert the values as usual, from a compiler that has done its work already."""

    def __init__(self, queryset: Any, connection: BaseDatabaseWrapper) -> None:
        self.queryset, self.connection = queryset, connection
        self.compiler = compiler = queryset.query.get_compiler(connection=connection)
        self.sql, self.parameters = compiler.as_sql()
        self.converters = compiler.get_converters([column[0] for column in compiler.select])
        compiler.results_iter = lambda *_, **__: self.fetched.pop()
        compiler.execute_sql = lambda *_, **__: None
        self.fetched: list[Iterator[tuple[Any, ...]]] = []
        queryset.query.get_compiler = lambda *_, **__: compiler
        of_models = queryset._iterable_class is ModelIterable
        self.build = _builder(compiler.klass_info, compiler) if of_models else None

    def rows(self, values: tuple[Any, ...]) -> list[Any]:
        filled = [
            one.output_field.get_db_prep_value(values[one.place], self.connection)
            if isinstance(one, _Slot)
            else one
            for one in self.parameters
        ]
        with self.connection.cursor() as cursor:
            cursor.execute(self.sql, filled)
            rows = cursor.fetchall()
        if not rows:
            return []
        converted = self.compiler.apply_converters(rows, self.converters)
        if self.build:
            return list(map(self.build, converted))
        self.fetched.append(map(tuple, converted))
        return list(self.queryset._iterable_class(self.queryset))


def _builder(info: dict[str, Any], compiler: Any) -> Callable[[Any], Any]:
    """Makes a row's model, and those related to it, without Model.__init__ and its signals."""
    model = info["model"]
    places = {compiler.select[place][0].target.attname: place for place in info["select_fields"]}
    key = places[model._meta.pk.attname]
    if info is compiler.klass_info:
        places |= compiler.annotation_col_map
    names, columns = tuple(places), itemgetter(*places.values(), key)
    related = [(other, _builder(other, compiler)) for other in info.get("related_klass_infos", ())]

    def build(row: Any) -> Any:
        if row[key] is None:
            return None
        made = model.__new__(model)
        made._state = ModelState()
        made._state.adding, made._state.db = False, DEFAULT_DB_ALIAS
        vars(made).update(zip(names, columns(row), strict=False))
        for other, build_other in related:
            other["local_setter"](made, found := build_other(row))
            if found is not None:
                other["remote_setter"](found, made)
        return made

    return build
