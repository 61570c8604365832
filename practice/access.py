"""Loads drills and work for those who may see them. Everyone else gets 404."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from classrooms.access import PupilRequest, classrooms_of
from classrooms.models import Teacher
from practice.models import Drill, Puzzle, Run


def own_drill(teacher: Teacher, drill_id: UUID) -> Drill:
    drills = Drill.objects.filter(classroom__in=classrooms_of(teacher))
    return get_object_or_404(drills.select_related("classroom").defer("pool"), uid=drill_id)


def own_run(request: PupilRequest, run_id: UUID) -> Run:
    runs = Run.objects.filter(pupil__in=request.pupils).select_related("pupil", "drill")
    return get_object_or_404(runs.defer("drill__pool"), uid=run_id)


def own_puzzle(request: PupilRequest, puzzle_id: UUID) -> Puzzle:
    puzzles = Puzzle.objects.filter(run__pupil__in=request.pupils)
    puzzles = puzzles.select_related("run__pupil", "run__drill").defer("run__drill__pool")
    return get_object_or_404(puzzles, uid=puzzle_id)
