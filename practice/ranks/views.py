from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classrooms.access import (
    PupilRequest,
    TeacherRequest,
    for_pupils,
    for_teachers,
    own_pupil,
    present_pupil,
)
from classrooms.models import Pupil
from practice.course.missions import WINGS
from practice.course.progress import route_of
from practice.ranks.ranks import RANKS, award_rank, certificates_on, choose_look


@for_pupils
def rank(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    if request.method == "POST":
        if not choose_look(pupil=pupil, look=request.POST.get("look", "")):
            messages.error(request, _("You do not have that look yet."))
        return redirect("practice:rank", pupil.uid)
    route = route_of(pupil)
    context = {
        "pupil": pupil,
        "new": award_rank(pupil=pupil, route=route),
        "rank": RANKS[pupil.rank],
        "earned": RANKS[pupil.rank : 0 : -1],
        "coming": RANKS[pupil.rank + 1 : pupil.rank + 2],
        "certificates": certificates_on(route),
    }
    return render(request, "practice/ranks/rank.html", context)


@for_pupils
def own_certificate(request: PupilRequest, pupil_id: UUID, wing: int) -> HttpResponse:
    return _certificate(request, present_pupil(request, pupil_id), wing, "practice:rank")


@for_teachers
def certificate(request: TeacherRequest, pupil_id: UUID, wing: int) -> HttpResponse:
    return _certificate(
        request, own_pupil(request.teacher, pupil_id), wing, "practice:pupil_report"
    )


def _certificate(request: HttpRequest, pupil: Pupil, wing: int, back: str) -> HttpResponse:
    if wing not in WINGS:
        raise Http404
    found = next((c for c in certificates_on(route_of(pupil)) if c.wing.number == wing), None)
    context = {"pupil": pupil, "wing": WINGS[wing], "certificate": found, "back": back}
    return render(request, "practice/ranks/certificate.html", context)
