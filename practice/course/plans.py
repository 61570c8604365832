"""A teacher opens, locks and assigns missions, and says what "Practise" aims at."""

from collections.abc import Mapping

from classrooms.models import Classroom
from games.arithmetic.calculation import Operations, spell
from practice.models.course import CoursePlan


def plan_of(classroom: Classroom) -> CoursePlan:
    return CoursePlan.objects.filter(classroom=classroom).first() or CoursePlan()


def change_plan(
    *, classroom: Classroom, doors: Mapping[str, str], target: int, operations: Operations
) -> None:
    CoursePlan.objects.update_or_create(
        classroom=classroom,
        defaults={"doors": dict(doors), "target": target, "operations": spell(operations)},
    )
