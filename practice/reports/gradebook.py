"""Each pupil's grade in each drill, and in each game that was set."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from classrooms.models import Classroom, Pupil
from practice.attempts.reading import Scope, WorkKind
from practice.drills.grades import DrillColumn, Summed, drill_columns
from practice.models import Drill
from practice.models.play import SetGame
from practice.play.results import GameGrade, game_grades
from practice.play.tags import in_words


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


def tasks_of(classroom: Classroom, scope: Scope) -> list[Drill | SetGame]:
    """What was set on those dates, newest first."""
    tasks: list[Drill | SetGame] = []
    if scope.work is not WorkKind.GAMES:
        tasks += classroom.drills.filter(scope.dates).defer("pool", "parts")
    if scope.work is not WorkKind.DRILLS:
        tasks += classroom.set_games.filter(scope.dates)
    return sorted(tasks, key=lambda task: (task.created_at, task.pk), reverse=True)


def columns_for(
    pupils: Sequence[Pupil], tasks: Sequence[Drill | SetGame]
) -> list[DrillColumn | GameColumn]:
    drills = drill_columns(pupils, [task for task in tasks if isinstance(task, Drill)])
    games = game_grades(pupils, [task for task in tasks if isinstance(task, SetGame)])
    columns: list[DrillColumn | GameColumn] = [
        *drills,
        *(GameColumn(*each) for each in games.items()),
    ]
    return sorted(columns, key=lambda column: tasks.index(column.task))


def columns_of(pupil: Pupil) -> list[DrillColumn | GameColumn]:
    """All that is set for the pupil or that they have worked on, in former classes too."""
    current = Q(classroom=pupil.classroom_id, withdrawn=False)
    begun = Q(pk__in=pupil.runs.filter(graded=True).values("drill"))
    chosen = Q(for_everyone=True) | Q(pk__in=pupil.chosen_for.values("pk"))
    tasks: list[Drill | SetGame] = [
        *Drill.objects.filter(begun | (current & chosen)).defer("pool", "parts"),
        *SetGame.objects.filter(current | Q(pk__in=pupil.game_results.values("set_game"))),
    ]
    return columns_for([pupil], sorted(tasks, key=lambda task: task.created_at, reverse=True))
