from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.live import shown_revision
from practice.lesson.desks import lesson_of


@for_teachers
def lesson(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    """The page, or its live part."""
    classroom = own_classroom(request.teacher, classroom_id)
    lesson, shown = lesson_of(classroom, timezone.now()), shown_revision(request)
    if shown == lesson.revision:
        return HttpResponse(status=204)
    template = "lesson.html" if shown is None else "_desks.html"
    context = {"classroom": classroom, "lesson": lesson, "groups": lesson.groups}
    return render(request, f"practice/lesson/{template}", context)
