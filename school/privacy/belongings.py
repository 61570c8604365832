"""Finds a pupil's rows from the models' relations, so that a new table is never missed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import CASCADE, Model, QuerySet

from classrooms.models import Pupil


@dataclass(frozen=True)
class Link:
    """A field that points at a pupil, or at something that a pupil owns."""

    model: type[Model]
    field: str
    # From the model to the pupil.
    lookup: str
    # Otherwise the row is shared, as a seat is, and outlasts the pupil.
    owned: bool

    def rows_of(self, pupil: Pupil) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.lookup: pupil}).order_by()


def links_to_pupil(model: type[Model] = Pupil, path: str = "") -> Iterator[Link]:
    """What hangs on a row comes before it."""
    for relation in model._meta.get_fields(include_hidden=True):
        source: Any = relation
        if source.auto_created and not source.concrete and not source.many_to_many:
            field, owned = source.field.name, source.on_delete is CASCADE
            lookup = f"{field}__{path}" if path else field
            if owned and source.related_model is not model:
                yield from links_to_pupil(source.related_model, lookup)
            yield Link(source.related_model, field, lookup, owned)


def ties_to_others() -> list[Link]:
    """Small rows through which a drill, a game or a class leads to the pupil."""
    links = list(links_to_pupil())
    own = {Pupil, *(link.model for link in links if link.owned)}

    def is_tie(link: Link) -> bool:
        shared = {field.related_model for field in link.model._meta.concrete_fields} - {None, *own}
        return bool(shared) and not (link.owned and any(links_to_pupil(link.model)))

    return [link for link in links if link.lookup == link.field and is_tie(link)]
