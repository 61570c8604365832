"""A teacher sets work, repeats it and copies it. Each may be sent twice, and happens once."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import islice
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils import timezone

from classrooms.changes import Topic, announce
from classrooms.models import Classroom, Group
from classrooms.text import folded
from practice.assignments.holidays import WEEK, DaysOff, days_off
from practice.assignments.recipients import (
    EVERYONE,
    Audience,
    audience_of,
    levels_of,
    record,
    write_down,
)
from practice.assignments.tasks import DrillTask, Task, level_fields, task_of
from practice.attempts.reading import midnight
from practice.models import Drill
from practice.models.assignments import Assignment, State


@dataclass(frozen=True)
class Dates:
    # None: at once.
    opens_on: date | None = None
    due_on: date | None = None
    closes_on: date | None = None

    def later_by(self, time: timedelta) -> "Dates":
        return Dates(*(day + time if day else None for day in vars(self).values()))

    def past(self, off: DaysOff, but: Collection[str] = ()) -> "Dates":
        """Each date that is a day off becomes the next day of school. They stay in order."""
        days, earliest = [], date.min
        for name, day in vars(self).items():
            new = day and max(day if name in but else off.past(day), earliest)
            if new != day:
                earliest = new
            days.append(new)
        return Dates(*days)


AT_ONCE = Dates()


def dates_of(assignment: Assignment) -> Dates:
    return Dates(assignment.opens_on, assignment.due_on, assignment.closes_on)


def opening(day: date | None, now: datetime) -> datetime:
    return max(midnight(day), now) if day else now


def set_work(
    *,
    classroom: Classroom,
    task: Task,
    levels: Mapping[Group, Task] | None = None,
    audience: Audience = EVERYONE,
    dates: Dates = AT_ONCE,
    title: str = "",
    series: UUID | None = None,
    by_cover: bool = False,
    uid: UUID | None = None,
    now: datetime | None = None,
) -> Assignment:
    """`levels` gives groups a task of their own, of the same kind. Raises NoPuzzles."""
    now = now or timezone.now()
    tasks: dict[Group | None, Task] = {None: task}
    tasks.update((levels or {}).items())
    if any(each.kind != task.kind for each in tasks.values()):
        raise ValueError("the levels of an assignment are of one kind")
    if uid and (known := Assignment.objects.filter(uid=uid).first()):
        if known.classroom_id == classroom.pk:
            return known
        # The id comes from a form, so it could be that of another class's work.
        uid = None
    uid = uid or uuid4()
    ids = {group: uuid5(uid, str(group.uid)) if group else uid for group in tasks}
    # The solver works before the lock is taken.
    drills = {
        group: each.drill_fields(seed=ids[group].int)
        for group, each in tasks.items()
        if isinstance(each, DrillTask)
    }
    with transaction.atomic():
        assignment, new = Assignment.objects.get_or_create(
            uid=uid,
            classroom=classroom,
            defaults={
                "kind": task.kind,
                "title": title or (task.title if isinstance(task, DrillTask) else ""),
                "opens_at": opening(dates.opens_on, now),
                "due_on": dates.due_on,
                "closes_on": dates.closes_on,
                "for_everyone": audience.is_everyone,
                "series": series,
                "by_cover": by_cover,
                "created_at": now,
            },
        )
        if not new:
            return assignment
        for group, each in tasks.items():
            drill = None
            if group in drills:
                shared = {"classroom": classroom, "assignment": assignment, "created_at": now}
                drill = Drill.objects.create(uid=ids[group], **shared, **drills[group])
            assignment.levels.create(
                group=group,
                group_name=group.name if group else "",
                drill=drill,
                **level_fields(each),
            )
        address(assignment, audience, now)
    return assignment


def address(assignment: Assignment, audience: Audience, now: datetime) -> None:
    assignment.groups.set(audience.groups)
    if audience.pupils and not audience.groups:
        write_down(levels_of(audience.pupils, [assignment], named=True))
    if assignment.opens_at <= now:
        record([assignment], assignment.classroom, now)
    announce(Topic.CLASS.of(assignment.classroom_id))


def _tasks_of(assignment: Assignment) -> tuple[Task, dict[Group, Task]]:
    usual, *others = assignment.levels.select_related("group", "drill")
    return task_of(usual), {level.group: task_of(level) for level in others if level.group}


def _bare(task: Task) -> Task:
    return replace(task, pool=None) if isinstance(task, DrillTask) else task


def set_already(
    *,
    classroom: Classroom,
    task: Task,
    levels: Mapping[Group, Task],
    audience: Audience,
    dates: Dates,
    now: datetime | None = None,
) -> Assignment | None:
    """The same work, for the same pupils and dates, that pupils see or will see."""
    alike = classroom.assignments.filter(
        kind=task.kind,
        opens_at__date=timezone.localdate(opening(dates.opens_on, now or timezone.now())),
        due_on=dates.due_on,
        closes_on=dates.closes_on,
        for_everyone=audience.is_everyone,
    )

    def essence(task: Task, levels: Mapping[Group, Task], who: Audience) -> tuple[object, ...]:
        own = {group: _bare(each) for group, each in levels.items()}
        return _bare(task), own, set(who.groups), set(who.pupils)

    wanted = essence(task, levels, audience)
    live = (each for each in alike.order_by("pk") if each.state in (State.OPEN, State.PLANNED))
    return next((w for w in live if essence(*_tasks_of(w), audience_of(w)) == wanted), None)


@transaction.atomic
def repeat_weekly(
    *, assignment: Assignment, weeks: int, now: datetime | None = None
) -> list[Assignment]:
    """In the next `weeks` weeks of school. Each is an assignment, with its own grades."""
    now = now or timezone.now()
    audience, (task, levels) = audience_of(assignment), _tasks_of(assignment)
    if weeks < 1 or (audience.is_everyone and not assignment.for_everyone):
        return []
    assignment.series = assignment.series or assignment.uid
    assignment.save(update_fields=["series"])
    dates = dates_of(assignment)
    # Old work goes on from this week, not from its own.
    missed = max((timezone.localdate(now) - assignment.opens_on).days - 1, 0) // 7
    if assignment.kind == Assignment.Kind.MINUTES and not (dates.due_on or dates.closes_on):
        # Without an end, each week's goal would run on beside the next.
        dates = replace(dates, due_on=assignment.opens_on + timedelta(days=6))
        assignment.due_on = assignment.opens_on + timedelta(weeks=missed, days=6)
        assignment.save(update_fields=["due_on"])
    series = Assignment.objects.filter(series=assignment.series)
    taken = {one.opens_on: one for one in series}
    off, repeats = days_off(assignment.classroom_id), []
    for day in islice(off.school_weeks(assignment.opens_on + (missed + 1) * WEEK), weeks):
        later = dates.later_by(day - assignment.opens_on)
        if assignment.kind != Assignment.Kind.MINUTES:
            later = later.past(off)
        assert later.opens_on
        repeats.append(
            taken.get(later.opens_on)
            or set_work(
                classroom=assignment.classroom,
                task=task,
                levels=levels,
                audience=audience,
                dates=later,
                title=assignment.title,
                series=assignment.series,
                # The day alone would not do, since a holiday may have moved its work elsewhere.
                uid=uuid5(assignment.series, f"{day} {len(series)}"),
                now=now,
            )
        )
    return _not_withdrawn(repeats)


def _not_withdrawn(assignments: list[Assignment]) -> list[Assignment]:
    """Asking again for a repeat or copy that was withdrawn brings it back."""
    if withdrawn := [each for each in assignments if each.withdrawn]:
        rows = Assignment.objects.filter(pk__in=[each.pk for each in withdrawn])
        rows.update(withdrawn=False, withdrawn_at=None)
        announce(Topic.CLASS.of(withdrawn[0].classroom_id))
    for each in withdrawn:
        each.withdrawn, each.withdrawn_at = False, None
    return assignments


def copy_work(*, assignment: Assignment, to: Classroom, now: datetime | None = None) -> Assignment:
    """Groups are matched by name. If it was for nobody who is there, it is for the whole class.

    Dates that have passed are left out.
    """
    now = now or timezone.now()
    task, levels = _tasks_of(assignment)
    there = {folded(group.name): group for group in to.groups.all()}
    names = [folded(group.name) for group in assignment.groups.all()]
    dates = dates_of(assignment)
    past = [name for name, day in vars(dates).items() if day and day < timezone.localdate(now)]
    levels = {there[folded(g.name)]: own for g, own in levels.items() if folded(g.name) in there}
    audience = Audience(groups=[there[name] for name in names if name in there])
    dates = replace(dates, **dict.fromkeys(past))
    copy = set_already(
        classroom=to, task=task, levels=levels, audience=audience, dates=dates, now=now
    ) or set_work(
        classroom=to,
        task=task,
        levels=levels,
        audience=audience,
        dates=dates,
        title=assignment.title,
        series=uuid5(assignment.series, str(to.uid)) if assignment.series else None,
        uid=uuid5(assignment.uid, f"{to.uid} {to.year_began_at}"),
        now=now,
    )
    return _not_withdrawn([copy])[0]


def with_later_weeks(assignment: Assignment) -> list[Assignment]:
    if not assignment.series:
        return [assignment]
    later = assignment.classroom.assignments.filter(
        series=assignment.series, opens_at__gt=assignment.opens_at, withdrawn=False
    )
    return [assignment, *later.order_by("opens_at")]
