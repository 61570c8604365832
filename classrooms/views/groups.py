from collections.abc import Mapping, Sequence
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.enrolment import pupils_of
from classrooms.group_sheet import Column, columns_of, columns_sent, save_columns, with_spare
from classrooms.models import Classroom


@for_teachers
def groups(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    if request.method != "POST":
        return sheet(request, classroom, with_spare(columns_of(classroom)))
    columns = columns_sent(request.POST)
    try:
        save_columns(classroom=classroom, columns=columns, delete=request.POST.get("delete", ""))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return sheet(request, classroom, columns)
    messages.success(request, _("Saved."))
    return redirect("classrooms:groups", classroom.uid)


def sheet(
    request: TeacherRequest,
    classroom: Classroom,
    columns: Sequence[Column],
    levels: Mapping[int, int] | None = None,
) -> HttpResponse:
    """With the pupils' `levels`, the columns are a suggestion."""
    rows = [
        (pupil, (levels or {}).get(pupil.pk), [str(pupil.uid) in one.ticked for one in columns])
        for pupil in pupils_of(classroom)
    ]
    context = {
        "classroom": classroom,
        "tab": "classrooms:pupils",
        "columns": columns,
        "rows": rows,
        "suggested": bool(levels),
    }
    return render(request, "classrooms/groups.html", context)
