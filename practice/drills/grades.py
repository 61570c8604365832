"""Each pupil's grade in a drill."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from django.urls import reverse
from django.utils import timezone

from classrooms.models import Pupil
from practice.attempts import grading
from practice.models import Drill, Run


@dataclass(frozen=True)
class Grade:
    pupil: Pupil
    drill: Drill
    assigned: bool
    run: Run | None
    today: date

    @property
    def finished(self) -> bool:
        return bool(self.run and self.run.finished_at)

    @property
    def percent(self) -> int | None:
        return grading.percent(self.run) if self.run and self.finished else None

    @property
    def late(self) -> bool:
        if not (self.assigned and self.drill.due_on):
            return False
        if self.pupil.joined_after(self.drill.due_on, self.drill.classroom_id):
            return False
        if self.run and self.run.finished_at:
            return timezone.localdate(self.run.finished_at) > self.drill.due_on
        return self.today > self.drill.due_on and not self.drill.withdrawn


class Graded(Protocol):
    @property
    def finished(self) -> bool: ...

    @property
    def percent(self) -> int | None: ...


class Summed:
    """The foot of a column."""

    grades: Sequence[Graded]

    @property
    def finished(self) -> int:
        return sum(grade.finished for grade in self.grades)

    @property
    def mean(self) -> int | None:
        percents = [grade.percent for grade in self.grades if grade.percent is not None]
        return round(sum(percents) / len(percents)) if percents else None


@dataclass(frozen=True)
class DrillColumn(Summed):
    drill: Drill
    grades: list[Grade]

    @property
    def assigned(self) -> int:
        return sum(grade.assigned for grade in self.grades)

    @property
    def task(self) -> Drill:
        return self.drill

    @property
    def title(self) -> str:
        return self.drill.title

    @property
    def url(self) -> str:
        return reverse("practice:drill", args=[self.drill.uid])


def drill_columns(pupils: Sequence[Pupil], drills: Sequence[Drill]) -> list[DrillColumn]:
    today = timezone.localdate()
    runs = {
        (run.drill_id, run.pupil_id): run
        for run in Run.objects.filter(graded=True, drill__in=drills, pupil__in=pupils)
    }
    chosen = set(
        Drill.chosen.through.objects.filter(drill__in=drills).values_list("drill", "pupil")
    )

    def grade(drill: Drill, pupil: Pupil) -> Grade:
        key = drill.pk, pupil.pk
        return Grade(pupil, drill, drill.for_everyone or key in chosen, runs.get(key), today)

    return [DrillColumn(drill, [grade(drill, pupil) for pupil in pupils]) for drill in drills]
