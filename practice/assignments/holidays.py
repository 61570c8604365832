"""Which days and weeks a class has off."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import count

from django.db.models import Q, QuerySet

from classrooms.prepared import prepared
from practice.models.planner import Holiday

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
# Of the five from Monday to Friday. With fewer, the week is a holiday.
FEWEST_SCHOOL_DAYS = 3


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY


def is_weekday(day: date) -> bool:
    return day.weekday() < 5


@dataclass(frozen=True)
class DaysOff:
    holidays: Sequence[Holiday] = ()

    @cached_property
    def _days(self) -> set[date]:
        return {
            h.first + n * DAY for h in self.holidays for n in range((h.last - h.first).days + 1)
        }

    def __contains__(self, day: date) -> bool:
        return day in self._days

    def takes_week(self, first: date) -> bool:
        """The seven days from this one."""
        days = (first + n * DAY for n in range(7))
        return sum(is_weekday(day) and day not in self for day in days) < FEWEST_SCHOOL_DAYS

    def school_weeks(self, first: date) -> Iterator[date]:
        """This weekday, from this week on, in every week that is no holiday."""
        days = (first + n * WEEK for n in count())
        return (day for day in days if not self.takes_week(monday_of(day)))

    def past(self, day: date) -> date:
        """The day itself, or if it is off, the next day of school."""
        if day not in self:
            return day
        return next(d for n in count() if is_weekday(d := day + n * DAY) and d not in self)

    def between(self, first: date, last: date) -> list[Holiday]:
        return [each for each in self.holidays if each.first <= last and first <= each.last]


def days_off(classroom: int) -> DaysOff:
    return DaysOff(_holidays(classroom))


def days_off_by_class(classrooms: Iterable[int]) -> dict[int, DaysOff]:
    keys = set(classrooms)
    found = list(Holiday.objects.filter(Q(classroom=None) | Q(classroom__in=keys)).defer("moved"))
    return {pk: DaysOff([h for h in found if h.classroom_id in (None, pk)]) for pk in keys}


@prepared
def _holidays(classroom: int) -> QuerySet[Holiday]:
    return Holiday.objects.filter(Q(classroom=None) | Q(classroom=classroom)).defer("moved")
