"""Which check waits for a pupil."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from classrooms.models import Pupil
from classrooms.prepared import prepared
from practice.assignments.to_do import of_kind, to_do
from practice.models.assignments import Assignment, Level
from practice.models.checks import Check

TERM = timedelta(weeks=13)
# A shortcut is the pupil's own choice, so it never waits for them.
KINDS = (Check.Kind.COURSE, Check.Kind.TABLES)


@dataclass(frozen=True)
class Due:
    kind: str
    # It will place the pupil.
    first: bool
    begun: bool
    # By the teacher.
    opened: bool

    @property
    def title(self) -> str:
        return str(Check.Kind(self.kind).label)


@prepared
def _checks_of(pupil: int) -> QuerySet[Check, Any]:
    """When the last check of the course ended, and the begun one of each kind."""
    checks = Check.objects.filter(pupil=pupil, set_aside=False).order_by()
    return checks.values("pupil").annotate(
        last=Max("finished_at", filter=Q(kind=Check.Kind.COURSE)),
        **{kind.value: Max("pk", filter=Q(kind=kind, finished_at=None)) for kind in KINDS},
    )


def check_due(
    pupil: Pupil, now: datetime | None = None, work: Sequence[Level] | None = None
) -> Due | None:
    """`work` is the pupil's `to_do`, if it has been read already."""
    found: dict[str, Any] = next(iter(_checks_of(pupil.pk)), {})
    begun = [kind for kind in KINDS if found.get(kind)]
    work = to_do(pupil, now) if work is None else work
    opened = {level.subject for level in of_kind(work, Assignment.Kind.CHECK)}
    return next(iter(all_due(found.get("last"), begun, opened, now or timezone.now())), None)


def all_due(
    last: datetime | None, begun: Collection[str], opened: Collection[str], now: datetime
) -> Sequence[Due]:
    """What the teacher opened comes first, since the class is doing it now."""
    waiting = [
        Due(kind.value, kind == Check.Kind.COURSE and last is None, kind in begun, kind in opened)
        for kind in KINDS
        if kind in begun
        or kind in opened
        or (kind == Check.Kind.COURSE and (last is None or now - last > TERM))
    ]
    return sorted(waiting, key=lambda due: (not due.opened, not due.begun))
