"""Reads the tallies of some pupils, for some dates, in drills, games or both."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from django.db.models import QuerySet
from django.utils import timezone

from classrooms.models import Pupil
from practice.models import Attempt
from practice.models.tallies import Tally
from practice.reports.counting import Counts
from practice.reports.stretches import covering
from practice.reports.tallying import catch_up


class Work(StrEnum):
    BOTH = "both"
    # With missions and free practice.
    DRILLS = "drills"
    GAMES = "games"


@dataclass(frozen=True)
class Scope:
    """Days are the school's, and both ends count. None leaves an end open."""

    first: date | None = None
    last: date | None = None
    work: Work = Work.BOTH

    def of(self, attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
        if self.first:
            attempts = attempts.filter(created_at__gte=midnight(self.first))
        if self.last:
            attempts = attempts.filter(created_at__lt=midnight(self.last + timedelta(days=1)))
        if self.work is Work.GAMES:
            return attempts.filter(source=Attempt.Source.GAME)
        if self.work is Work.DRILLS:
            return attempts.exclude(source=Attempt.Source.GAME)
        return attempts


EVERYTHING = Scope()


def midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone())


def counts_of(
    pupils: Sequence[Pupil], scope: Scope = EVERYTHING, *, facts: bool = True
) -> dict[Pupil, Counts]:
    """Leaving out the facts saves most of the reading."""
    stretches = covering(scope.first, scope.last, today=timezone.localdate())
    tallies = tallies_of(pupils, stretches, scope.work)
    counts: defaultdict[int, Counts] = defaultdict(Counts)
    for pupil, rolls, *rest in tallies.values_list("pupil", "rolls", *["facts"] * facts):
        counts[pupil].add(rolls, rest[0] if rest else {})
    return {pupil: counts[pupil.pk] for pupil in pupils}


def tallies_of(pupils: Sequence[Pupil], stretches: Sequence[int], work: Work) -> QuerySet[Tally]:
    ids = [pupil.pk for pupil in pupils]
    catch_up(ids)
    tallies = Tally.objects.filter(pupil__in=ids, stretch__in=stretches)
    return tallies if work is Work.BOTH else tallies.filter(in_games=work is Work.GAMES)
