"""The two buttons on every page of a class."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms import pause
from classrooms.access import TeacherRequest, for_teachers, on_this_site, own_classroom


@for_teachers
@require_POST
def pause_or_resume(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    if "resume" in request.POST:
        pause.resume_class(classroom=classroom)
    else:
        pause.pause_class(classroom=classroom)
    return redirect(on_this_site(request.POST.get("next", "")))


@for_teachers
@require_POST
def sign_out_class(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    pause.sign_out_class(classroom=own_classroom(request.teacher, classroom_id))
    messages.success(request, _("Every pupil in this class is signed out."))
    return redirect(on_this_site(request.POST.get("next", "")))
