from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms import enrolment
from classrooms.access import (
    TeacherRequest,
    for_own_teachers,
    for_teachers,
    own_classroom,
    own_pupil,
)
from classrooms.models import Classroom, Pupil
from school.privacy import erasure
from school.privacy.export import export_pupil

SECONDS_IN_REQUEST = 2


@for_teachers
def export(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    # No name in the file's name: it would stay in the browser's list of downloads.
    file = f"pupil-{pupil.uid.hex[:8]}-{timezone.localdate()}.json"
    return JsonResponse(
        export_pupil(pupil),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": f'attachment; filename="{file}"'},
    )


@for_own_teachers
def erase(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    return _ask_then_erase(request, pupil.classroom, [pupil])


@for_own_teachers
def erase_class(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    # Archiving first is the safeguard against erasing the wrong class.
    if not classroom.archived_at:
        return redirect("classrooms:settings", classroom.uid)
    return _ask_then_erase(request, classroom, enrolment.pupils_of(classroom))


def _ask_then_erase(
    request: TeacherRequest, classroom: Classroom, pupils: list[Pupil]
) -> HttpResponse:
    if "sure" not in request.POST:
        context = {"classroom": classroom, "pupils": pupils, "tab": "classrooms:pupils"}
        return render(request, "privacy/erase.html", context)
    count = erasure.erase_pupils(pupils=pupils, seconds=SECONDS_IN_REQUEST)
    erased = ngettext("%(count)d pupil erased.", "%(count)d pupils erased.", count)
    messages.success(request, erased % {"count": count})
    if erasure.unfinished():
        erasure.finish_in_background()
        messages.info(request, _("The last of their data is deleted within a few minutes."))
    return redirect("classrooms:pupils", classroom.uid)
