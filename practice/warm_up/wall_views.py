from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers, go_to, own_classroom
from classrooms.languages import speak_to_class
from classrooms.live import shown_revision
from classrooms.models import Classroom
from games.arithmetic.calculation import spell
from practice.warm_up.board import board_of, board_revision
from practice.warm_up.leading import end_warm_up, reveal_way, running, start_warm_up
from practice.warm_up.rolls import DICE_COUNTS

LEVELS = [spell(operations) for operations in DICE_COUNTS]


def _wall(request: TeacherRequest, classroom: Classroom, template: str) -> HttpResponse:
    warm_up = running(classroom).first()
    if warm_up is None:
        return go_to(request, reverse("practice:warm_up", args=[classroom.uid]))
    revision = board_revision(warm_up)
    if shown_revision(request) == revision:
        return HttpResponse(status=204)
    speak_to_class(classroom)
    context = {
        "classroom": classroom,
        "warm_up": warm_up,
        "board": board_of(warm_up),
        "revision": revision,
    }
    return render(request, f"practice/warm_up/{template}", context)


@for_teachers
def warm_up(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    context = {"classroom": classroom, "warm_up": running(classroom).first(), "levels": LEVELS}
    return render(request, "practice/warm_up/start.html", context | {"tab": "practice:lesson"})


@for_teachers
@require_POST
def start(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    operations = request.POST.get("operations", "")
    if operations not in LEVELS:
        messages.error(request, _("Choose the operations with one of the buttons."))
        return redirect("practice:warm_up", classroom.uid)
    start_warm_up(classroom=classroom, operations=operations, roll=request.POST.get("roll", ""))
    return redirect("practice:warm_up_wall", classroom.uid)


@for_teachers
def wall(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    template = "_board.html" if "HX-Request" in request.headers else "wall.html"
    return _wall(request, own_classroom(request.teacher, classroom_id), template)


@for_teachers
@require_POST
def reveal(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = request.POST
    reveal_way(classroom=classroom, roll=form.get("roll", ""), shown=form.get("shown", ""))
    response = _wall(request, classroom, "_board.html")
    response["Live-Update"] = "board"
    return response


@for_teachers
@require_POST
def end(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    end_warm_up(classroom=classroom, roll=request.POST.get("roll", ""))
    return redirect("practice:warm_up", classroom.uid)
