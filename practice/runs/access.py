"""Loads runs and puzzles for the tablet of their pupil. Everyone else gets 404."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from classrooms.access import PupilRequest, present_pupil
from classrooms.prepared import prepared
from practice.models import Puzzle, Run

_UNUSED = [f"run__drill__{name}" for name in ("uid", "pool", "parts", "created_at")]


@prepared
def _run(uid: UUID) -> QuerySet[Run]:
    return Run.objects.filter(uid=uid).select_related("drill").defer("drill__pool", "drill__parts")


@prepared
def _puzzle(uid: UUID) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(uid=uid).select_related("run__drill").defer(*_UNUSED)


def own_run(request: PupilRequest, run_id: UUID) -> Run:
    for run in _run(run_id):
        return _of_this_tablet(request, run)
    raise Http404


def own_puzzle(request: PupilRequest, puzzle_id: UUID) -> Puzzle:
    for puzzle in _puzzle(puzzle_id):
        _of_this_tablet(request, puzzle.run)
        return puzzle
    raise Http404


def _of_this_tablet(request: PupilRequest, run: Run) -> Run:
    """Reuses the signed-in pupil, who is already loaded with their class."""
    for pupil in request.pupils:
        if pupil.pk == run.pupil_id:
            run.pupil = present_pupil(request, pupil.uid)
            return run
    raise Http404
