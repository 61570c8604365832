"""Reads the tallies of some pupils, for some dates, in drills, games or both."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from operator import attrgetter
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from classrooms.models import Pupil
from classrooms.stays import not_after_leaving
from practice.attempts.counting import Counts
from practice.attempts.stretches import covering, stretch_of
from practice.attempts.tallying import recorded, tally_new_attempts, unsaved_days
from practice.models import Attempt, Drill
from practice.models.checks import Check
from practice.models.tallies import Tally


class WorkKind(StrEnum):
    BOTH = "both"
    # With missions and free practice.
    DRILLS = "drills"
    GAMES = "games"


@dataclass(frozen=True)
class Scope:
    """Days are the school's, and both ends count. None leaves an end open."""

    first: date | None = None
    last: date | None = None
    work: WorkKind = WorkKind.BOTH
    drill: Drill | None = None

    @property
    def dates(self) -> Q:
        """For anything with a `created_at`."""
        return self.between("created_at")

    def between(self, field: str) -> Q:
        within = Q()
        if self.first:
            within &= Q((f"{field}__gte", midnight(self.first)))
        if self.last:
            within &= Q((f"{field}__lt", midnight(self.last + timedelta(days=1))))
        return within

    def of(self, attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
        attempts = attempts.filter(self.dates)
        if self.drill:
            return attempts.filter(puzzle__run__drill=self.drill)
        if self.work is WorkKind.GAMES:
            return attempts.filter(source=Attempt.Source.GAME)
        if self.work is WorkKind.DRILLS:
            return attempts.exclude(source=Attempt.Source.GAME)
        return attempts


EVERYTHING = Scope()
# The first and the last, as in a Scope.
Days = tuple[date | None, date | None]


def midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone())


def counts_of(
    pupils: Sequence[Pupil], scope: Scope = EVERYTHING, *, facts: bool = True
) -> dict[Pupil, Counts]:
    """Leaving out the facts saves most of the reading."""
    counts: defaultdict[int, Counts] = defaultdict(Counts)
    if scope.drill:
        # A drill is short, so its attempts are counted afresh.
        attempts = scope.of(Attempt.objects.filter(puzzle__run__pupil__in=pupils))
        for attempt in recorded(attempts.filter(not_after_leaving(pupils, "created_at"))):
            counts[attempt.pupil].add_try(attempt.tries)
    else:
        days, columns = (scope.first, scope.last), ["rolls", *["facts"] * facts]
        for pupil, _place, rolls, *rest in tallies_of(pupils, [days], scope.work, *columns):
            counts[pupil].add(rolls, rest[0] if rest else {})
    return {pupil: counts[pupil.pk] for pupil in pupils}


def tallies_of(
    pupils: Sequence[Pupil], periods: Sequence[Days], work: WorkKind, *columns: str
) -> Iterator[tuple[Any, ...]]:
    """Rows of a pupil's key, the period's place and these columns, which add up to each period.

    For a pupil who has left they end at that moment, and the last day has no `learnt`.
    """
    tally_new_attempts([pupil.pk for pupil in pupils])
    today = timezone.localdate()
    together: defaultdict[datetime | None, list[int]] = defaultdict(list)
    for pupil in pupils:
        together[pupil.left_at].append(pupil.pk)
    # Each pupil's stretches, with the place of the period that each is in.
    places: dict[int, dict[int, int]] = {}
    stored, last_days = Q(pk__in=[]), Q()
    for left_at, keys in together.items():
        left = timezone.localdate(left_at) if left_at else None
        own: dict[int, int] = {}
        for place, (first, last) in enumerate(periods):
            whole_days = min(last or date.max, left - timedelta(days=1)) if left else last
            own |= dict.fromkeys(covering(first, whole_days, today=today), place)
        stored |= Q(pupil__in=keys, stretch__in=list(own))
        for place, (first, last) in enumerate(periods):
            if left and (first or date.min) <= left <= (last or date.max):
                own[stretch_of(left, 1)] = place
                last_days |= Q(pupil__in=keys, created_at__range=(midnight(left), left_at))
        places |= dict.fromkeys(keys, own)
    names = "pupil_id", "stretch", "in_games", *columns
    rows = list(Tally.objects.filter(stored).values_list(*names))
    if last_days:
        rows += map(attrgetter(*names), unsaved_days(Attempt.objects.filter(last_days).order_by()))
    for pk, stretch, in_games, *values in rows:
        if work is WorkKind.BOTH or in_games == (work is WorkKind.GAMES):
            yield pk, places[pk][stretch], *values


@dataclass(frozen=True)
class Activity:
    """The day of the first work of any of the pupils, and of each one's last. Checks are work."""

    began: date | None
    last_worked: dict[Pupil, date | None]


def activity_of(pupils: Sequence[Pupil]) -> Activity:
    times = Attempt.objects.filter(pupil=OuterRef("pk")).values("created_at")
    checks = Check.objects.filter(pupil=OuterRef("pk"), finished_at__isnull=False)
    rows = Pupil.objects.filter(pk__in=[pupil.pk for pupil in pupils]).values_list(
        "pk",
        Subquery(times.order_by("created_at")[:1]),
        Subquery(times.order_by("-created_at")[:1]),
        Subquery(checks.order_by("finished_at").values("finished_at")[:1]),
        Subquery(checks.order_by("-finished_at").values("finished_at")[:1]),
    )
    left = {pupil.pk: pupil.left_at for pupil in pupils if pupil.left_at}
    days = {
        pk: [timezone.localdate(min(at, left.get(pk, at))) for at in ends if at]
        for pk, *ends in rows
    }
    began = min((day for own in days.values() for day in own), default=None)
    return Activity(began, {pupil: max(days.get(pupil.pk, ()), default=None) for pupil in pupils})
