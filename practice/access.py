"""Loads drills and work for those who may see them. Everyone else gets 404."""

from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from classrooms import languages
from classrooms.access import PupilRequest, classrooms_of, present_pupil
from classrooms.models import Teacher
from practice.models import Drill, Puzzle, Run


def own_drill(teacher: Teacher, drill_id: UUID) -> Drill:
    drills = Drill.objects.filter(classroom__in=classrooms_of(teacher))
    drill = get_object_or_404(drills.select_related("classroom").defer("pool"), uid=drill_id)
    languages.use_signs_of(drill.classroom)
    return drill


def own_run(request: PupilRequest, run_id: UUID) -> Run:
    runs = Run.objects.select_related("drill").defer("drill__pool")
    return _of_this_tablet(request, get_object_or_404(runs, uid=run_id))


def own_puzzle(request: PupilRequest, puzzle_id: UUID) -> Puzzle:
    puzzles = Puzzle.objects.select_related("run__drill").defer("run__drill__pool")
    puzzle = get_object_or_404(puzzles, uid=puzzle_id)
    _of_this_tablet(request, puzzle.run)
    return puzzle


def _of_this_tablet(request: PupilRequest, run: Run) -> Run:
    """Reuses the signed-in pupil, who is already loaded with their class."""
    for pupil in request.pupils:
        if pupil.pk == run.pupil_id:
            run.pupil = present_pupil(request, pupil.uid)
            return run
    raise Http404
