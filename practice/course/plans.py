"""A teacher opens, locks and assigns missions, and says what "Practise" aims at."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from classrooms.models import Classroom
from classrooms.prepared import prepared
from games.arithmetic.calculation import Operations, spell
from practice.assignments.changing import withdraw
from practice.assignments.setting import set_work
from practice.assignments.tasks import MissionTask
from practice.models.assignments import Assignment, Level, open_work
from practice.models.course import CoursePlan
from practice.models.drills import LONG_AGO


@prepared
def _plans(classroom: int) -> QuerySet[CoursePlan]:
    return CoursePlan.objects.filter(classroom=classroom)


def plan_of(classroom: Classroom) -> CoursePlan:
    return next(iter(_plans(classroom.pk)), None) or CoursePlan()


def _standing(classroom: Classroom) -> QuerySet[Level]:
    """Missions that the whole class has with no date, which the plan shows as assigned."""
    now = timezone.now()
    work = open_work(
        classroom.pk, classroom.year_began_at or LONG_AGO, now, timezone.localdate(now)
    )
    plain = work.filter(
        kind=Assignment.Kind.MISSION, for_everyone=True, due_on=None, closes_on=None
    )
    levels = Level.objects.filter(assignment__in=plain.exclude(levels__group_name__gt=""))
    return levels.select_related("assignment")


def doors_of(classroom: Classroom, plan: CoursePlan) -> dict[str, str]:
    assigned = _standing(classroom).values_list("subject", flat=True)
    return {**plan.doors, **dict.fromkeys(assigned, CoursePlan.Door.ASSIGNED)}


@transaction.atomic
def change_plan(
    *, classroom: Classroom, doors: Mapping[str, str], target: int, operations: Operations
) -> None:
    assigned = [key for key, door in doors.items() if door == CoursePlan.Door.ASSIGNED]
    others = {key: door for key, door in doors.items() if key not in assigned}
    CoursePlan.objects.update_or_create(
        classroom=classroom,
        defaults={"doors": others, "target": target, "operations": spell(operations)},
    )
    standing = list(_standing(classroom))
    for level in standing:
        if level.subject not in assigned:
            withdraw(assignment=level.assignment)
    for key in assigned:
        if all(level.subject != key for level in standing):
            set_work(classroom=classroom, task=MissionTask(key))
