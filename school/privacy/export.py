"""All data on one pupil."""

from collections import defaultdict
from typing import Any

from django.db.models import F, Model, Q, QuerySet
from django.utils import timezone

from classrooms.models import Pupil
from games.models import Move
from school.privacy.belongings import links_to_pupil

# Whoever holds these can sign in as the pupil, and an export is passed around.
WITHHELD = {"classrooms.pupil": {"pictures", "pin", "card"}, "classrooms.signin": {"tablet"}}
# What is told of a row that the pupil shares with others, such as a class, a drill or a table.
SHARED_FIELDS = ("name", "title", "game", "status", "created_at", "due_on")

Rows = list[dict[str, Any]]


def export_pupil(pupil: Pupil) -> dict[str, Any]:
    lookups: dict[type[Model], list[str]] = defaultdict(list)
    for link in links_to_pupil():
        lookups[link.model].append(link.lookup)
    found: dict[type[Model], QuerySet[Any]] = {Pupil: Pupil.objects.filter(pk=pupil.pk)}
    for model, ways in lookups.items():
        # One subquery for each way, since an OR across joins would read the whole table.
        rows, wanted = model._base_manager.all(), Q()
        for way in ways:
            wanted |= Q(pk__in=rows.filter(**{way: pupil}).values("pk"))
        found[model] = rows.filter(wanted)
    # A move names a seat's number and no pupil, so no relation leads to it.
    found[Move] = Move.objects.filter(
        table__seats__pupil=pupil, table__seats__number=F("seat"), by_computer=False
    )
    tables = {model._meta.label_lower: _rows(rows) for model, rows in found.items()}
    return {
        "exported_at": timezone.now(),
        "withheld": {label: sorted(names) for label, names in WITHHELD.items()},
        "records": tables,
        "shared": _shared(found),
    }


def _rows(rows: QuerySet[Any]) -> Rows:
    meta = rows.model._meta
    withheld = WITHHELD.get(meta.label_lower, set())
    names = [field.attname for field in meta.concrete_fields if field.name not in withheld]
    return list(rows.order_by("pk").values(*names))


def _shared(found: dict[type[Model], QuerySet[Any]]) -> dict[str, Rows]:
    """Says what the ids in the records stand for, without anything about classmates."""
    wanted: dict[type[Model], Q] = defaultdict(Q)
    for model, rows in found.items():
        for field in model._meta.concrete_fields:
            target = field.related_model
            if isinstance(target, type) and target not in found:
                wanted[target] |= Q(pk__in=rows.values(field.attname))
    return {
        model._meta.label_lower: list(
            model._base_manager.filter(which)
            .order_by("pk")
            .values("id", *(f.name for f in model._meta.concrete_fields if f.name in SHARED_FIELDS))
        )
        for model, which in wanted.items()
    }
