"""A teacher opens, locks and assigns missions, and says what "Practise" aims at."""

from collections.abc import Mapping

from django.db.models import QuerySet

from classrooms.models import Classroom
from classrooms.prepared import prepared
from games.arithmetic.calculation import Operations, spell
from practice.models.course import CoursePlan


@prepared
def _plans(classroom: int) -> QuerySet[CoursePlan]:
    return CoursePlan.objects.filter(classroom=classroom)


def plan_of(classroom: Classroom) -> CoursePlan:
    return next(iter(_plans(classroom.pk)), None) or CoursePlan()


def change_plan(
    *, classroom: Classroom, doors: Mapping[str, str], target: int, operations: Operations
) -> None:
    CoursePlan.objects.update_or_create(
        classroom=classroom,
        defaults={"doors": dict(doors), "target": target, "operations": spell(operations)},
    )
