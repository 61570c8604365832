"""A class's work and holidays, week by week."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Max, Min, Q, prefetch_related_objects
from django.utils import timezone

from classrooms.models import Classroom
from classrooms.stays import roll_of
from practice.assignments.holidays import DAY, WEEK, days_off, monday_of
from practice.attempts.reading import midnight
from practice.course.missions import MISSIONS, Mission
from practice.homework.weeks import stopped_on
from practice.models.assignments import Assignment, Level, State, open_work
from practice.models.drills import LONG_AGO
from practice.models.planner import Holiday
from practice.set_work.grades import Column, columns_for

Kind = Assignment.Kind
# Room for a term with its holidays, and the week before.
WEEKS_A_PAGE = 18
# The empty weeks that are offered for planning, from this one.
FEWEST_AHEAD = 4


@dataclass(frozen=True)
class Item:
    column: Column
    # Homework, in a week after its first.
    goes_on: bool = False

    @property
    def missions(self) -> list[Mission]:
        work = self.column.task
        levels = work.levels.all() if work.kind == Kind.MISSION else ()
        keys = dict.fromkeys(level.subject for level in levels)
        return [MISSIONS[key] for key in keys if key in MISSIONS]


@dataclass
class Row:
    """A week, or several weeks of holiday with no work."""

    first: date
    last: date
    is_off: bool
    holidays: list[Holiday]
    items: list[Item] = field(default_factory=list)


@dataclass(frozen=True)
class Plan:
    rows: list[Row]
    # Opened before the first row, and not yet over.
    running: list[Item]
    # Where the neighbouring pages begin, if they hold work.
    earlier: date | None
    later: date | None


def plan_of(classroom: Classroom, since: date | None) -> Plan:
    now, today = timezone.now(), timezone.localdate()
    this_week = monday_of(today)
    first = monday_of(since) if since else this_week - WEEK
    begin, end = midnight(first), midnight(first + WEEKS_A_PAGE * WEEK)
    shown = Q(opens_at__gte=begin, opens_at__lt=end)
    going_on = Q(kind=Kind.MINUTES) & (Q(due_on=None) | Q(due_on__gte=first))
    if not since:
        going_on |= Q(due_on__gte=today) | Q(set_again_at__gte=begin)
    shown |= going_on & Q(opens_at__lt=begin, withdrawn=False)
    found = classroom.assignments.filter(shown).order_by("opens_at", "pk")
    work = [each for each in found if each.opens_at >= begin or each.state is State.OPEN]
    prefetch_related_objects(work, "groups", "levels")
    opened = [each for each in work if each.opens_at <= now]
    columns = columns_for(roll_of(classroom), opened)
    columns += [Column(each, []) for each in work[len(opened) :]]
    running: list[Item] = []
    by_week: defaultdict[date, list[Item]] = defaultdict(list)
    for column in columns:
        monday = monday_of(column.task.opens_on)
        if monday >= first:
            by_week[monday].append(Item(column))
        elif column.task.kind != Kind.MINUTES:
            running.append(Item(column))
    homework = [column for column in columns if column.task.kind == Kind.MINUTES]

    off, rows = days_off(classroom.pk), list[Row]()
    until = max([this_week + (FEWEST_AHEAD - 1) * WEEK, *by_week])
    for monday in (first + n * WEEK for n in range(WEEKS_A_PAGE)):
        friday, items = monday + 4 * DAY, by_week[monday]
        if not (items or this_week <= monday <= until):
            continue
        row = Row(monday, friday, off.takes_week(monday), off.between(monday, friday), items)
        days = [today, *(item.column.task.opens_on for item in items)]
        if any(friday < day < monday + WEEK for day in days):
            row.last = monday + 6 * DAY
        if not row.is_off:
            items += [Item(each, goes_on=True) for each in homework if _goes_on(each.task, monday)]
        if rows and all(each.is_off and not each.items for each in (rows[-1], row)):
            rows[-1].last, rows[-1].holidays = row.last, off.between(rows[-1].first, friday)
        else:
            rows.append(row)

    beyond = classroom.assignments.aggregate(
        before=Max("opens_at", filter=Q(opens_at__lt=begin)),
        after=Min("opens_at", filter=Q(opens_at__gte=end)),
    )
    before, after = (at and monday_of(timezone.localdate(at)) for at in beyond.values())
    return Plan(rows, running, before and before - (WEEKS_A_PAGE - 1) * WEEK, after)


def _goes_on(goal: Assignment, monday: date) -> bool:
    last = min(goal.due_on or goal.closes_on or date.max, stopped_on(goal))
    return goal.opens_on < monday <= last and not goal.withdrawn


def mission_to_teach(classroom: Classroom) -> Mission | None:
    """The latest that has opened and is not yet past its due date."""
    now, today = timezone.now(), timezone.localdate()
    work = open_work(classroom.pk, classroom.year_began_at or LONG_AGO, now, today)
    current = work.filter(Q(due_on__gte=today) | Q(due_on=None, opens_at__gt=now - WEEK))
    levels = Level.objects.filter(assignment__in=current.filter(kind=Kind.MISSION), group_name="")
    level = levels.order_by("assignment__opens_at", "pk").last()
    return MISSIONS.get(level.subject) if level else None
