from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classrooms import tablets
from classrooms.access import PupilRequest, for_anyone, for_pupils, present_pupil, start_page
from classrooms.models import Teacher
from practice.set_work.pupil_views import onward
from practice.today.agenda import Agenda


@for_anyone
def front_door(request: HttpRequest) -> HttpResponse:
    if pupils := tablets.signed_in_pupils(request):
        newest = next((p for p in pupils if str(p.uid) == request.GET.get("pupil")), pupils[0])
        return onward(request, newest) or redirect("practice:home", newest.uid)
    if isinstance(request.user, Teacher):
        return redirect(start_page(request.user))
    return redirect("classrooms:names")


@for_pupils
def home(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    context = {
        "pupil": pupil,
        "agenda": Agenda(pupil),
        "room_for_more": len(request.pupils) < tablets.MOST_PUPILS,
    }
    return render(request, "practice/home/home.html", context)
