from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from classrooms.access import PupilRequest, for_pupils, next_at_tablet, present_pupil
from practice.access import own_run
from practice.course.missions import MISSIONS
from practice.course.progress import Stop, next_mission
from practice.drills import grading, runs, turns
from practice.drills.presets import PRESETS
from practice.drills.setting import drills_for


@for_pupils
@require_POST
def start_drill(request: PupilRequest, pupil_id: UUID, drill_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    drill = get_object_or_404(drills_for(pupil), uid=drill_id)
    run = runs.start_drill(pupil=pupil, drill=drill)
    if run.finished_at and "again" in request.POST:
        run = runs.start_drill(pupil=pupil, drill=drill, graded=False)
    return redirect("practice:run", run.uid)


@for_pupils
@require_POST
def start_practice(request: PupilRequest, pupil_id: UUID, preset: str) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    if preset not in PRESETS:
        raise Http404
    return redirect("practice:run", runs.start_practice(pupil=pupil, preset=preset).uid)


@for_pupils
@require_POST
def practise(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    run = runs.start_adaptive(pupil=present_pupil(request, pupil_id))
    return redirect("practice:run", run.uid)


@for_pupils
def run(request: PupilRequest, run_id: UUID) -> HttpResponse:
    run = own_run(request, run_id)
    if puzzle := runs.current_puzzle(run):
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
    return render(request, "practice/result.html", context)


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
