from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from classrooms.access import PupilRequest, for_pupils, present_pupil
from practice.drills import starting
from practice.drills.presets import PRESETS
from practice.models.drills import drills_for


@for_pupils
@require_POST
def start_drill(request: PupilRequest, pupil_id: UUID, drill_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    drill = get_object_or_404(drills_for(pupil), uid=drill_id)
    run = starting.start_drill(pupil=pupil, drill=drill)
    if run.finished_at and "again" in request.POST:
        run = starting.start_drill(pupil=pupil, drill=drill, graded=False)
    return redirect("practice:run", run.uid)


@for_pupils
@require_POST
def start_practice(request: PupilRequest, pupil_id: UUID, preset: str) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    if preset not in PRESETS:
        raise Http404
    return redirect("practice:run", starting.start_practice(pupil=pupil, preset=preset).uid)
