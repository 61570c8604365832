"""Cuts a weekly goal into weeks of seven days, from the day on which it opens."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.utils import timezone

from practice.models.assignments import Assignment

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
# A term. It bounds what a gradebook reads of a goal that never ends.
MOST_GRADED = 12


@dataclass(frozen=True)
class Week:
    first: date
    last: date

    @cached_property
    def days(self) -> list[date]:
        return [self.first + n * DAY for n in range((self.last - self.first).days + 1)]

    @property
    def monday(self) -> date:
        return self.first - self.first.weekday() * DAY


def weeks_of(goal: Assignment, today: date) -> list[Week]:
    """Those that have begun. Up to three days left over at the end join the week before them."""
    first, end = goal.opens_on, goal.due_on or goal.closes_on or date.max
    weeks = []
    while first <= min(today, end):
        last = end if (end - first).days < 10 else first + WEEK - DAY
        weeks.append(Week(first, last))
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


def weeks_had(goal: Assignment, today: date) -> list[Week]:
    return weeks_of(goal, min(today, stopped_on(goal)))


def graded_weeks(goal: Assignment, today: date) -> list[Week]:
    return weeks_had(goal, today)[-MOST_GRADED:]
