from dataclasses import replace
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from classrooms.access import (
    PupilRequest,
    TeacherRequest,
    for_pupils,
    for_teachers,
    own_classroom,
    present_pupil,
)
from classrooms.changes import Topic, announce
from classrooms.groups import chosen_group
from classrooms.live import shown_revision
from classrooms.models import SignIn
from practice.lesson.desks import lesson_of
from practice.planner.weeks import mission_to_teach


@for_teachers
def lesson(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    """The page, or its live part."""
    classroom = own_classroom(request.teacher, classroom_id)
    lesson, shown = lesson_of(classroom, timezone.now()), shown_revision(request)
    if group := chosen_group(request.GET, classroom):
        members = set(group.pupils.values_list("pk", flat=True))
        lesson = replace(lesson, desks=[desk for desk in lesson.desks if desk.pupil.pk in members])
    if shown == lesson.revision:
        return HttpResponse(status=204)
    template = "lesson.html" if shown is None else "_desks.html"
    context: dict[str, object] = {
        "classroom": classroom,
        "lesson": lesson,
        "groups": lesson.groups,
        "group": group,
    }
    if shown is None:
        context["mission"] = mission_to_teach(classroom)
    return render(request, f"practice/lesson/{template}", context)


@for_pupils
@require_POST
def still_stuck(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    """Tries inside the help are not sent, so the tablet says when the help is not enough."""
    pupil = present_pupil(request, pupil_id)
    SignIn.objects.filter(pupil=pupil).update(stuck_at=timezone.now())
    announce(Topic.LESSON.of(pupil.classroom_id))
    return HttpResponse(status=204)
