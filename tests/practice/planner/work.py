"""Days are counted from the Monday on which the clock stands."""

from practice.assignments.setting import Dates, dates_of
from practice.models.assignments import Assignment
from practice.models.planner import Holiday
from practice.planner.filling import fill_term
from practice.planner.moving import add_holiday
from tests.practice.homework.work import MONDAY, day
from tests.practice.set_work.work import a_mission


def holiday(classroom, first, last):
    add_holiday(classroom=classroom, first=day(first), last=day(last))
    return Holiday.objects.get(classroom=classroom, first=day(first), last=day(last))


def fill(classroom, start=0, level=1):
    return fill_term(classroom=classroom, year_level=level, monday=day(start))


def mission(classroom, *days):
    return a_mission(classroom, dates=Dates(*map(day, days)))


def days_of(work):
    dates = dates_of(Assignment.objects.get(pk=work.pk))
    return [(each - MONDAY).days for each in vars(dates).values() if each]


def weeks_with_work(classroom):
    return sorted({(each.opens_on - MONDAY).days // 7 for each in classroom.assignments.all()})


def all_dates(classroom):
    return [dates_of(each) for each in classroom.assignments.order_by("pk")]
