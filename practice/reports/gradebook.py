"""Each pupil's grade in each drill, and in each game that was set."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.models import Classroom, Pupil
from practice.drills import grading
from practice.models import Drill, Run
from practice.models.play import SetGame
from practice.play.results import GameGrade, game_grades
from practice.reports.reading import Scope, Work
from practice.templatetags.play import in_words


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


class Summed:
    """The foot of a column."""

    grades: Sequence[Grade | GameGrade]

    @property
    def finished(self) -> int:
        return sum(grade.finished for grade in self.grades)

    @property
    def mean(self) -> int | None:
        percents = [grade.percent for grade in self.grades if grade.percent is not None]
        return round(sum(percents) / len(percents)) if percents else None


@dataclass(frozen=True)
class Column(Summed):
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


@dataclass(frozen=True)
class GameColumn(Summed):
    task: SetGame
    grades: list[GameGrade]

    @property
    def assigned(self) -> int:
        return len(self.grades)

    @property
    def title(self) -> str:
        return _("Secret Code: %(options)s") % {"options": in_words(self.task.options)}

    @property
    def url(self) -> str:
        return reverse("practice:set_game", args=[self.task.uid])


def gradebook(pupils: Sequence[Pupil], drills: Sequence[Drill]) -> list[Column]:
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

    return [Column(drill, [grade(drill, pupil) for pupil in pupils]) for drill in drills]


def tasks_of(classroom: Classroom, scope: Scope) -> list[Drill | SetGame]:
    """What was set on those dates, newest first."""
    tasks: list[Drill | SetGame] = []
    if scope.work is not Work.GAMES:
        tasks += classroom.drills.filter(scope.dates).defer("pool", "recipe")
    if scope.work is not Work.DRILLS:
        tasks += classroom.set_games.filter(scope.dates)
    return sorted(tasks, key=lambda task: (task.created_at, task.pk), reverse=True)


def columns_for(
    pupils: Sequence[Pupil], tasks: Sequence[Drill | SetGame]
) -> list[Column | GameColumn]:
    drills = gradebook(pupils, [task for task in tasks if isinstance(task, Drill)])
    games = game_grades(pupils, [task for task in tasks if isinstance(task, SetGame)])
    columns: list[Column | GameColumn] = [*drills, *(GameColumn(*each) for each in games.items())]
    return sorted(columns, key=lambda column: tasks.index(column.task))


def columns_of(pupil: Pupil) -> list[Column | GameColumn]:
    """All that is set for the pupil or that they have worked on, in former classes too."""
    current = Q(classroom=pupil.classroom_id, withdrawn=False)
    begun = Q(pk__in=pupil.runs.filter(graded=True).values("drill"))
    chosen = Q(for_everyone=True) | Q(pk__in=pupil.chosen_for.values("pk"))
    tasks: list[Drill | SetGame] = [
        *Drill.objects.filter(begun | (current & chosen)).defer("pool", "recipe"),
        *SetGame.objects.filter(current | Q(pk__in=pupil.game_results.values("set_game"))),
    ]
    return columns_for([pupil], sorted(tasks, key=lambda task: task.created_at, reverse=True))
