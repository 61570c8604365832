"""The whole class on the course, for the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Sum

from classrooms.models import Pupil
from practice.course.progress import Stop, next_on, routes_of
from practice.models import Run
from practice.models.course import CoursePlan

_ENOUGH_PUZZLES = 10


@dataclass(frozen=True)
class Row:
    pupil: Pupil
    route: list[Stop]
    # In "Practise".
    done: int
    flawless: int

    @property
    def next(self) -> Stop | None:
        return next_on(self.route)

    @property
    def success(self) -> int | None:
        return round(100 * self.flawless / self.done) if self.done >= _ENOUGH_PUZZLES else None


def register(pupils: Sequence[Pupil], plan: CoursePlan) -> list[Row]:
    adaptive = Run.objects.filter(pupil__in=pupils, adaptive=True).values_list("pupil")
    totals = {pk: rest for pk, *rest in adaptive.annotate(Sum("done"), Sum("flawless"))}
    return [
        Row(pupil, route, *totals.get(pupil.pk, (0, 0)))
        for pupil, route in zip(pupils, routes_of(pupils, plan), strict=True)
    ]
