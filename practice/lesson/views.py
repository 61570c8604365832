from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from practice.calls.quick import answered_quickly
from practice.lesson.desks import lesson_of
from practice.lesson.lesson_stamp import is_current, news, stamp_for


def _no_news(request: HttpRequest, classroom_id: UUID) -> HttpResponse | None:
    return HttpResponse(status=204) if is_current(request, classroom_id) else None


@answered_quickly(_no_news)
@for_teachers
def lesson(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    """The page, and with ?stamp= its poll."""
    classroom = own_classroom(request.teacher, classroom_id)
    # Read first, so that whatever happens while the page is drawn makes the stamp stale.
    state = news(request, classroom_id, request.teacher.pk)
    now = lesson_of(classroom, timezone.now())
    stamp = stamp_for(state, teacher=request.teacher.pk, until=now.stale_at)
    template = "_desks.html" if "stamp" in request.GET else "lesson.html"
    context = {"classroom": classroom, "groups": now.groups, "stamp": stamp}
    return render(request, f"practice/lesson/{template}", context)
