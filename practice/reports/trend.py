"""Operation use over time: by day, week or four weeks, as the dates allow."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from django.utils import timezone

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from practice.attempts.counting import Share
from practice.attempts.reading import Scope, activity_of, tallies_of
from practice.attempts.stretches import first_day, stretch_of

MOST_POINTS = 14
# The plot's corners in the chart's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 44, 284, 10, 130


@dataclass(frozen=True)
class Period:
    first: date
    counts: Counter[str]

    @property
    def rolls(self) -> int:
        return self.counts["rolls"]

    def share(self, name: str) -> Share:
        return Share(self.counts[name], self.rolls)

    @property
    def uses(self) -> list[Share]:
        """Used, of the rolls that invited it."""
        return [Share(self.counts["taken" + s], self.counts["invited" + s]) for s in Operation]


@dataclass(frozen=True)
class Line:
    # None where there were too few rolls.
    points: list[tuple[int, int] | None]

    @property
    def path(self) -> str:
        pieces = (group for known, group in groupby(self.points, bool) if known)
        return "".join(
            "M" + "L".join(f"{x} {y}" for x, y in filter(None, piece)) for piece in pieces
        )


@dataclass(frozen=True)
class Trend:
    days: int
    periods: list[Period]
    last: date

    @property
    def charts(self) -> list[tuple[Operation, Line, Line]]:
        return [(s, self._line("taken" + s), self._line("invited" + s)) for s in Operation]

    def _line(self, name: str) -> Line:
        gaps = max(len(self.periods) - 1, 1)
        percents = (period.share(name).percent for period in self.periods)
        return Line(
            [
                None
                if percent is None
                else (LEFT + (RIGHT - LEFT) * n // gaps, BOTTOM - (BOTTOM - TOP) * percent // 100)
                for n, percent in enumerate(percents)
            ]
        )


def trend(pupils: Sequence[Pupil], scope: Scope) -> Trend:
    """Beyond about a year, only the latest periods."""
    today, began = timezone.localdate(), activity_of(pupils).began
    last = min(scope.last or today, today)
    first = max(scope.first or date.min, began or date.max)
    if first > last:
        return Trend(1, [], last)
    days = next((n for n in (1, 7) if (last - first).days <= n * (MOST_POINTS - 1)), 28)
    latest = first_day(stretch_of(last, days))
    periods, dates = [], []
    for back in reversed(range(MOST_POINTS)):
        start = latest - timedelta(days=back * days)
        end = start + timedelta(days=days - 1)
        if end >= first:
            periods.append(Period(max(start, first), Counter()))
            dates.append((max(start, first), min(end, scope.last or end)))
    for _pupil, place, rolls in tallies_of(pupils, dates, scope.work, "rolls"):
        periods[place].counts.update(rolls)
    return Trend(days, periods, last)
