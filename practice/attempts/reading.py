"""Reads the tallies of some pupils, for some dates, in drills, games or both."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from classrooms.models import Pupil
from practice.attempts.counting import Counts
from practice.attempts.stretches import covering
from practice.attempts.tallying import recorded, tally_new_attempts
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


def midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone())


def counts_of(
    pupils: Sequence[Pupil], scope: Scope = EVERYTHING, *, facts: bool = True
) -> dict[Pupil, Counts]:
    """Leaving out the facts saves most of the reading."""
    counts: defaultdict[int, Counts] = defaultdict(Counts)
    if scope.drill:
        # A drill is short, so its attempts are counted afresh.
        for attempt in recorded(scope.of(Attempt.objects.filter(puzzle__run__pupil__in=pupils))):
            counts[attempt.pupil].add_try(attempt.tries)
    else:
        stretches = covering(scope.first, scope.last, today=timezone.localdate())
        tallies = tallies_of(pupils, stretches, scope.work)
        for pupil, rolls, *rest in tallies.values_list("pupil", "rolls", *["facts"] * facts):
            counts[pupil].add(rolls, rest[0] if rest else {})
    return {pupil: counts[pupil.pk] for pupil in pupils}


def tallies_of(
    pupils: Sequence[Pupil], stretches: Sequence[int], work: WorkKind
) -> QuerySet[Tally]:
    ids = [pupil.pk for pupil in pupils]
    tally_new_attempts(ids)
    tallies = Tally.objects.filter(pupil__in=ids, stretch__in=stretches)
    return tallies if work is WorkKind.BOTH else tallies.filter(in_games=work is WorkKind.GAMES)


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
    days = {pk: [timezone.localdate(at) for at in ends if at] for pk, *ends in rows}
    began = min((day for own in days.values() for day in own), default=None)
    return Activity(began, {pupil: max(days.get(pupil.pk, ()), default=None) for pupil in pupils})
