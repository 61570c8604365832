"""Cuts a weekly goal into weeks of seven days, from the day on which it opens."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from django.utils import timezone

from practice.assignments.holidays import DAY, WEEK, DaysOff, days_off_by_class, monday_of
from practice.models.assignments import Assignment

# A term. It bounds what a gradebook reads of a goal that never ends.
MOST_GRADED = 12


@dataclass(frozen=True)
class Week:
    first: date
    last: date
    off: DaysOff = field(default_factory=DaysOff)

    @cached_property
    def days(self) -> list[date]:
        return [self.first + n * DAY for n in range((self.last - self.first).days + 1)]

    @property
    def monday(self) -> date:
        return monday_of(self.first)

    @cached_property
    def days_to_work(self) -> int:
        return sum(day not in self.off for day in self.days)

    @cached_property
    def is_holiday(self) -> bool:
        """Nothing is asked for then, and it has no part in the grade."""
        if self.days_to_work == len(self.days):
            return False
        return not self.days_to_work or self.off.takes_week(self.first)


def _holidays_of(goal: Assignment, end: date, off: DaysOff) -> DaysOff:
    """Without one that the goal was set for: it was known then, and with its weekends holds it."""
    return DaysOff(
        [
            each
            for each in off.holidays
            if each.created_at > goal.created_at
            or goal.opens_on < each.first - 3 * DAY
            or end > each.last + 3 * DAY
        ]
    )


def weeks_of(goal: Assignment, today: date, off: DaysOff) -> list[Week]:
    """Those that have begun. Up to three days left over at the end join the week before them."""
    first, end = goal.opens_on, goal.due_on or goal.closes_on or date.max
    weeks, off = [], _holidays_of(goal, end, off)
    while first <= min(today, end):
        last = end if (end - first).days < 10 else first + WEEK - DAY
        weeks.append(Week(first, last, off))
        if last == end:
            break
        first = last + DAY
    return weeks


def stopped_on(goal: Assignment) -> date:
    """The day from which pupils no longer saw it, if it was cut short."""
    classroom, began = goal.classroom, goal.classroom.year_began_at
    is_last_years = began and (goal.set_again_at or goal.opens_at) < began
    times = (goal.withdrawn_at, classroom.archived_at, began if is_last_years else None)
    return min((timezone.localdate(at) for at in times if at), default=date.max)


def weeks_had(goal: Assignment, today: date, off: DaysOff) -> list[Week]:
    return weeks_of(goal, min(today, stopped_on(goal)), off)


def graded_weeks(goals: Sequence[Assignment], today: date) -> dict[Assignment, list[Week]]:
    off = days_off_by_class(goal.classroom_id for goal in goals)
    had = {goal: weeks_had(goal, today, off[goal.classroom_id]) for goal in goals}
    return {goal: [w for w in had[goal] if not w.is_holiday][-MOST_GRADED:] for goal in goals}
