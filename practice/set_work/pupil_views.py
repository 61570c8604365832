"""The link that a teacher posts elsewhere. It leads through sign-in, and starts nothing itself."""

from datetime import timedelta
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from classrooms import tablets
from classrooms.access import PupilRequest, classrooms_of, for_anyone, for_pupils, present_pupil
from classrooms.models import Pupil, Teacher
from practice.assignments.access import not_open
from practice.assignments.to_do import to_do
from practice.models.assignments import Assignment, Level, levels_for
from practice.set_work.grades import page_of
from practice.set_work.naming import level_title
from practice.today.titles import title_for

Kind = Assignment.Kind
COOKIE = "work"
# Long enough to find a card, and too short to send tomorrow's pupil there.
KEPT_FOR = timedelta(minutes=20)


@for_anyone
def link(request: HttpRequest, assignment_id: UUID) -> HttpResponse:
    """It gives away nothing: the names of a class still take its code."""
    work = get_object_or_404(Assignment, uid=assignment_id)
    for pupil in tablets.signed_in_pupils(request):
        if pupil.classroom_id == work.classroom_id:
            return redirect("practice:own_work", pupil.uid, work.uid)
    teacher = request.user
    if isinstance(teacher, Teacher) and classrooms_of(teacher).filter(pk=work.classroom_id):
        return redirect(page_of(work))
    known = tablets.remembered_classroom(request)
    is_known = known and known.pk == work.classroom_id
    response = redirect("classrooms:names" if is_known else "classrooms:class_code")
    response.set_cookie(
        COOKIE, str(work.uid), KEPT_FOR, httponly=True, samesite="Lax", secure=request.is_secure()
    )
    return response


def onward(request: HttpRequest, pupil: Pupil) -> HttpResponse | None:
    """After sign-in, to the work whose link was followed."""
    try:
        uid = UUID(request.COOKIES.get(COOKIE, ""))
    except ValueError:
        return None
    if pupil.classroom.assignments.filter(uid=uid).exists():
        response = redirect("practice:own_work", pupil.uid, uid)
    else:
        response = redirect("practice:home", pupil.uid)
    response.delete_cookie(COOKIE, samesite="Lax")
    return response


@for_pupils
def own_work(request: PupilRequest, pupil_id: UUID, assignment_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    if not (level := levels_for(pupil).filter(assignment__uid=assignment_id).first()):
        return not_open(request, pupil, uid=assignment_id)
    work = level.assignment
    context = {
        "pupil": pupil,
        "work": work,
        "title": title_for(level_title(level, work.kind), pupil.classroom),
        "is_done": level not in to_do(pupil),
        "start": _start_of(level, pupil),
        "others": [other for other in request.pupils if other != pupil],
    }
    return render(request, "practice/set_work/own_work.html", context)


def _start_of(level: Level, pupil: Pupil) -> str:
    if level.drill:
        return reverse("practice:start_drill", args=[pupil.uid, level.drill.uid])
    match level.assignment.kind:
        case Kind.MISSION:
            return reverse("practice:mission", args=[pupil.uid, level.subject])
        case Kind.GAME:
            return reverse("practice:play_set_game", args=[pupil.uid, level.assignment.uid]) + "?on"
        case Kind.CHECK:
            return reverse("practice:check_door", args=[pupil.uid])
    return reverse("practice:today", args=[pupil.uid])
