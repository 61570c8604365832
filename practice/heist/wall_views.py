from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers, go_to, own_classroom
from classrooms.languages import speak_to_class
from classrooms.live import shown_revision
from classrooms.models import Classroom
from practice.heist.highlights import clever_ways, hardest_codes
from practice.heist.leading import MINUTES, start_heist, stop_heist
from practice.heist.paying import pay_everyone
from practice.heist.rooms import scene_of
from practice.heist.standing import standing_of

# A room's lasers are drawn as at most so many beams.
BEAMS = 12


def _start_page(request: TeacherRequest, classroom: Classroom) -> HttpResponse:
    context = {"classroom": classroom, "tab": "practice:lesson"}
    return render(request, "practice/heist/start.html", context)


@for_teachers
def wall(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    """The page, or its live part."""
    classroom = own_classroom(request.teacher, classroom_id)
    standing, live = standing_of(classroom), shown_revision(request) is not None
    if standing is None:
        if live:
            return go_to(request, request.path)
        return _start_page(request, classroom)
    if standing.over and not live:
        pay_everyone(heist=standing.heist)
    speak_to_class(classroom)
    way = standing.way
    beams = min(way.room_lasers, BEAMS)
    out = beams * way.room_opened // way.room_lasers
    context = scene_of(standing) | {
        "classroom": classroom,
        "beams": [beam >= out for beam in range(beams)],
        "passed": out / beams,
        "locks": [(sign, way.locks[sign]) for sign in "+-*/" if sign in way.locks],
        "clever": clever_ways(standing.heist),
    }
    return render(request, f"practice/heist/{'_wall' if live else 'wall'}.html", context)


@for_teachers
@require_POST
def start(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    minutes = {str(each): each for each in MINUTES}.get(request.POST.get("minutes", ""))
    if minutes is None:
        messages.error(request, _("Choose the length with one of the buttons."))
        return _start_page(request, classroom)
    start_heist(classroom=classroom, minutes=minutes)
    return redirect("practice:heist", classroom.uid)


@for_teachers
@require_POST
def stop(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    stop_heist(classroom=classroom, shown=request.POST.get("heist", ""))
    return redirect("practice:heist", classroom.uid)


@for_teachers
def codes(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    """The hardest codes of the heist that is over, for the projector."""
    classroom = own_classroom(request.teacher, classroom_id)
    standing = standing_of(classroom)
    if not (standing and standing.over and standing.heist.hardest):
        return redirect("practice:heist", classroom.uid)
    pay_everyone(heist=standing.heist)
    speak_to_class(classroom)
    context = {"classroom": classroom, "codes": hardest_codes(standing.heist)}
    return render(request, "practice/heist/codes.html", context)
