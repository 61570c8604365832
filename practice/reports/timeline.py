"""Facts known and minutes worked, period by period."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate

from django.utils import timezone

from classrooms.models import Pupil
from practice.attempts.reading import Scope, WorkKind, midnight, tallies_of
from practice.attempts.stretches import EARLIEST, covering
from practice.models.checks import Check


@dataclass(frozen=True)
class Series:
    # None: the mean of the class.
    pupil: Pupil | None
    known_before: int
    # For each period: the facts known at its end, and the seconds worked in it.
    known: list[int]
    seconds: list[int]

    @property
    def known_now(self) -> int:
        return self.known[-1]

    @property
    def learnt(self) -> int:
        return self.known_now - self.known_before

    @property
    def minutes(self) -> list[int]:
        return [round(each / 60) for each in self.seconds]

    @property
    def all_minutes(self) -> int:
        return round(sum(self.seconds) / 60)


def series_of(
    pupils: Sequence[Pupil], firsts: Sequence[date], last: date, work: WorkKind = WorkKind.BOTH
) -> list[Series]:
    """Each period runs from one of `firsts` to the next. Facts are known from any `work`."""
    if not firsts:
        return []
    day = timedelta(days=1)
    # Place 0 is all that came before.
    ends = [*(first - day for first in firsts), last]
    place_of = {
        stretch: place
        for place, (first, end) in enumerate(zip([None, *firsts], ends, strict=True))
        for stretch in covering(first, end, today=date.max)
    }
    learnt = {pupil.pk: [0] * len(ends) for pupil in pupils}
    seconds = {pupil.pk: [0] * len(ends) for pupil in pupils}
    tallies = tallies_of(pupils, list(place_of), WorkKind.BOTH)
    columns = "pupil", "stretch", "in_games", "learnt", "seconds"
    for pk, stretch, in_games, more, worked in tallies.values_list(*columns):
        learnt[pk][place_of[stretch]] += more
        if work is WorkKind.BOTH or in_games == (work is WorkKind.GAMES):
            seconds[pk][place_of[stretch]] += worked
    if work is not WorkKind.GAMES:
        checks = Check.objects.filter(pupil__in=pupils, set_aside=False).filter(
            finished_at__gte=midnight(firsts[0]), finished_at__lt=midnight(last + day)
        )
        for pk, at, worked in checks.values_list("pupil", "finished_at", "seconds"):
            seconds[pk][bisect_right(firsts, timezone.localdate(at))] += worked
    known = {pk: list(accumulate(each)) for pk, each in learnt.items()}
    return [Series(p, known[p.pk][0], known[p.pk][1:], seconds[p.pk][1:]) for p in pupils]


def totals_of(pupils: Sequence[Pupil], scope: Scope) -> list[Series]:
    """With the scope's dates as one period."""
    today = timezone.localdate()
    return series_of(pupils, [scope.first or EARLIEST], scope.last or today, scope.work)


def mean_of(each: Sequence[Series]) -> Series:
    def means(rows: Sequence[Sequence[int]]) -> list[int]:
        return [round(sum(column) / len(rows)) for column in zip(*rows, strict=True)]

    before, *known = means([[one.known_before, *one.known] for one in each])
    return Series(None, before, known, means([one.seconds for one in each]))
