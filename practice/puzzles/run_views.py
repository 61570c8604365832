from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from classrooms.access import PupilRequest, for_pupils, next_at_tablet
from practice.attempts import grading
from practice.course.missions import MISSIONS
from practice.course.practise import current_puzzle
from practice.course.progress import Stop, next_mission
from practice.models.drills import drills_for
from practice.puzzles import turns
from practice.runs.access import own_run


@for_pupils
def run(request: PupilRequest, run_id: UUID) -> HttpResponse:
    run = own_run(request, run_id)
    if puzzle := current_puzzle(run):
        return redirect("practice:puzzle", puzzle.uid)
    context = {
        "pupil": run.pupil,
        "run": run,
        "most": grading.FULL * run.length,
        "mission": MISSIONS.get(run.mission),
        "onward": next_mission(run.pupil) if run.mastered else None,
        "may_repeat": run.drill and drills_for(run.pupil).filter(pk=run.drill.pk).exists(),
        "partner": next_at_tablet(request, run.pupil),
    }
    return render(request, "practice/puzzles/result.html", context)


@for_pupils
@require_POST
def pass_tablet(request: PupilRequest, run_id: UUID) -> HttpResponse:
    run = own_run(request, run_id)
    partner = next_at_tablet(request, run.pupil)
    if partner is None:
        return redirect("practice:run", run.uid)
    theirs = turns.join_in(partner=partner, run=run)
    if isinstance(theirs, Stop):
        return redirect("practice:mission", partner.uid, theirs.mission.key)
    if theirs:
        return redirect("practice:run", theirs.uid)
    return redirect("practice:home", partner.uid)
