"""The preview of a class list."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.models import Classroom
from classrooms.rosters import saving
from classrooms.rosters.draft import Draft
from classrooms.school_year import in_use
from classrooms.text import class_key

# A longer list shows its further names as text, which keeps the form small.
MOST_EDITABLE = 500


def preview(
    request: TeacherRequest, draft: Draft, classroom: Classroom | None, error: str = ""
) -> HttpResponse:
    groups = draft.plan(teacher=request.teacher, prefer=classroom)
    try:
        saving.check_size(groups)
    except ValidationError as refusal:
        return _back(request, classroom, refusal.messages[0])
    new = [place.index for group in groups for place in group.new]
    colleagues = {class_key(name) for name in in_use().values_list("name", flat=True)}
    context = {
        "classroom": classroom,
        "draft": draft,
        "groups": groups,
        "error": error,
        "editable": set(new[:MOST_EDITABLE]),
        "twins": [one.name for one in groups if class_key(one.name) in colleagues],
        "new": len(new),
        "matched": sum(len(group.matched) for group in groups),
        "doubts": sum(len(group.doubts) for group in groups),
    }
    return render(request, "classrooms/preview.html", context)


def _back(request: TeacherRequest, classroom: Classroom | None, error: str = "") -> HttpResponse:
    if error:
        messages.error(request, error)
    if classroom:
        return redirect("classrooms:pupils", classroom.uid)
    return redirect("classrooms:classes")


@for_teachers
def confirm(request: TeacherRequest, classroom_id: UUID | None = None) -> HttpResponse:
    teacher = request.teacher
    classroom = own_classroom(teacher, classroom_id) if classroom_id else None
    draft = Draft.unsealed(request.POST.get("list", ""))
    if draft is None:
        return _back(request, classroom)
    draft.correct(request.POST)
    if not draft.entries:
        return _back(request, classroom, _("There are no pupils in this list."))
    if "save" not in request.POST:
        return preview(request, draft, classroom)
    try:
        saved = saving.save_list(
            teacher=teacher,
            plan=lambda: draft.plan(teacher=teacher, prefer=classroom, strict=True),
            language=saving.language_for_new_class(get_language()),
        )
    except ValidationError as refusal:
        return preview(request, draft, classroom, refusal.messages[0])
    added = ngettext("%(count)d pupil added.", "%(count)d pupils added.", saved.added)
    messages.success(request, added % {"count": saved.added})
    return _back(request, saved.classrooms[0] if len(saved.classrooms) == 1 else None)
