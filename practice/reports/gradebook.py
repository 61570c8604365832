"""Which assignments a gradebook shows."""

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from classrooms.models import Classroom, Pupil
from practice.attempts.reading import Scope, WorkKind
from practice.models import Run
from practice.models.assignments import Assignment
from practice.set_work.grades import Column, columns_for

Kind = Assignment.Kind


def tasks_of(classroom: Classroom, scope: Scope) -> list[Assignment]:
    """What opened on those dates, newest first. A drill that was withdrawn unused is left out."""
    work = classroom.assignments.filter(opens_at__lte=timezone.now())
    if scope.work is WorkKind.GAMES:
        work = work.filter(kind=Kind.GAME)
    if scope.work is WorkKind.DRILLS:
        work = work.exclude(kind=Kind.GAME)
    begun = Run.objects.filter(drill__assignment=OuterRef("pk"))
    work = work.exclude(~Exists(begun), kind=Kind.DRILL, withdrawn=True)
    dated = work.filter(scope.between("opens_at") | scope.between("set_again_at"))
    return list(dated.order_by("-opens_at", "-pk"))


def columns_of(pupil: Pupil) -> list[Column]:
    """All that is set for the pupil or that they have worked on, in former classes too."""
    own = Q(classroom=pupil.classroom_id) | Q(pk__in=pupil.received.values("assignment"))
    own |= Q(pk__in=pupil.runs.filter(graded=True).values("drill__assignment"))
    own |= Q(pk__in=pupil.game_results.values("set_game"))
    work = Assignment.objects.filter(own, opens_at__lte=timezone.now())

    def is_shown(column: Column) -> bool:
        grade, task = column.grades[0], column.task
        current = task.classroom_id == pupil.classroom_id and not task.withdrawn
        return grade.begun or (grade.assigned and current)

    return list(filter(is_shown, columns_for([pupil], list(work.order_by("-opens_at", "-pk")))))
