"""The whole class on the course, for the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Sum

from classrooms.models import Pupil
from practice.attempts.rounding import rounded
from practice.course.progress import Stop, Stretch, by_wing, next_on, routes_of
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

    @cached_property
    def next(self) -> Stop | None:
        return next_on(self.route)

    @property
    def stuck(self) -> list[Stop]:
        return [stop for stop in self.route if stop.stuck]

    @property
    def wings(self) -> list[Stretch]:
        return by_wing(self.route, self.next)

    @property
    def success(self) -> int | None:
        return rounded(100 * self.flawless / self.done) if self.done >= _ENOUGH_PUZZLES else None


def register(pupils: Sequence[Pupil], plan: CoursePlan) -> list[Row]:
    adaptive = Run.objects.filter(pupil__in=pupils, adaptive=True).values_list("pupil")
    totals = {pk: rest for pk, *rest in adaptive.annotate(Sum("done"), Sum("flawless"))}
    rows = (
        Row(pupil, route, *totals.get(pupil.pk, (0, 0)))
        for pupil, route in zip(pupils, routes_of(pupils, plan), strict=True)
    )
    return sorted(rows, key=lambda row: not row.stuck)
