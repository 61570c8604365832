"""Facts known and minutes worked, period by period."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate, zip_longest

from django.utils import timezone

from classrooms.models import Pupil
from classrooms.stays import not_after_leaving
from practice.attempts.known import number_known
from practice.attempts.reading import Scope, WorkKind, counts_of, midnight, tallies_of
from practice.attempts.rounding import rounded
from practice.attempts.stretches import EARLIEST
from practice.models.checks import Check


@dataclass(frozen=True)
class Series:
    # None: the mean of the class.
    pupil: Pupil | None
    known_before: int
    # For each period until they left: the facts known at its end, and the seconds worked in it.
    known: list[int]
    seconds: list[int]

    @property
    def known_now(self) -> int:
        return self.known[-1] if self.known else self.known_before

    @property
    def learnt(self) -> int:
        return self.known_now - self.known_before

    @property
    def minutes(self) -> list[int]:
        return [rounded(each / 60) for each in self.seconds]

    @property
    def all_minutes(self) -> int:
        return rounded(sum(self.seconds) / 60)


def series_of(
    pupils: Sequence[Pupil], firsts: Sequence[date], last: date, work: WorkKind = WorkKind.BOTH
) -> list[Series]:
    """Each period runs from one of `firsts` to the next. Facts are known from any `work`."""
    if not firsts:
        return []
    day = timedelta(days=1)
    # Place 0 is all that came before.
    ends = [*(first - day for first in firsts), last]
    periods = list(zip([None, *firsts], ends, strict=True))
    learnt = {pupil.pk: [0] * len(ends) for pupil in pupils}
    seconds = {pupil.pk: [0] * len(ends) for pupil in pupils}
    tallies = tallies_of(pupils, periods, WorkKind.BOTH, "in_games", "learnt", "seconds")
    for pk, place, in_games, more, worked in tallies:
        learnt[pk][place] += more
        if work is WorkKind.BOTH or in_games == (work is WorkKind.GAMES):
            seconds[pk][place] += worked
    left = {p: on for p in pupils if p.left_at and (on := timezone.localdate(p.left_at)) <= last}
    for pupil, counts in counts_of(list(left)).items() if left else ():
        on_last_day = number_known(counts.facts) - sum(learnt[pupil.pk])
        learnt[pupil.pk][bisect_right(firsts, left[pupil])] += on_last_day
    if work is not WorkKind.GAMES:
        checks = Check.objects.filter(pupil__in=pupils, set_aside=False).filter(
            finished_at__gte=midnight(firsts[0]), finished_at__lt=midnight(last + day)
        )
        checks = checks.filter(not_after_leaving(pupils, "finished_at"))
        for pk, at, worked in checks.values_list("pupil", "finished_at", "seconds"):
            seconds[pk][bisect_right(firsts, timezone.localdate(at))] += worked
    known = {pk: list(accumulate(each)) for pk, each in learnt.items()}
    had = {p: slice(1, 1 + bisect_right(firsts, left.get(p, date.max))) for p in pupils}
    return [Series(p, known[p.pk][0], known[p.pk][had[p]], seconds[p.pk][had[p]]) for p in pupils]


def totals_of(pupils: Sequence[Pupil], scope: Scope) -> list[Series]:
    """With the scope's dates as one period."""
    today = timezone.localdate()
    return series_of(pupils, [scope.first or EARLIEST], scope.last or today, scope.work)


def mean_of(each: Sequence[Series]) -> Series:
    """Each period's is of those who had not left before it."""

    def means(rows: Sequence[Sequence[int]]) -> list[float]:
        columns = ([n for n in column if n is not None] for column in zip_longest(*rows))
        return [sum(column) / len(column) for column in columns]

    before, *known = map(rounded, means([[one.known_before, *one.known] for one in each]))
    # Not rounded, since the minutes will be.
    return Series(None, before, known, list(map(int, means([one.seconds for one in each]))))
