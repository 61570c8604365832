from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from classrooms.access import TeacherRequest, for_teachers, own_classroom, own_pupil
from classrooms.enrolment import pupils_of
from classrooms.models import Classroom
from practice.models import Drill
from practice.reports.counting import ENOUGH
from practice.reports.gradebook import gradebook
from practice.reports.operations import operation_report

ATTEMPTS_A_PAGE = 50


def _drills(classroom: Classroom) -> list[Drill]:
    return list(classroom.drills.defer("pool").order_by("-created_at"))


@for_teachers
def overview(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    context = {
        "classroom": classroom,
        "report": operation_report(pupils_of(classroom)),
        "enough": ENOUGH,
    }
    return render(request, "practice/overview.html", context)


@for_teachers
def class_gradebook(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    pupils = pupils_of(classroom)
    columns = gradebook(pupils, _drills(classroom))
    rows = [(pupil, [column.grades[i] for column in columns]) for i, pupil in enumerate(pupils)]
    context = {"classroom": classroom, "columns": columns, "rows": rows}
    return render(request, "practice/gradebook.html", context)


@for_teachers
def pupil_report(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    attempts = pupil.attempts.select_related("puzzle__run__drill").defer("puzzle__run__drill__pool")
    pages = Paginator(attempts.order_by("-created_at", "-id"), ATTEMPTS_A_PAGE)
    columns = gradebook([pupil], _drills(pupil.classroom))
    context = {
        "classroom": pupil.classroom,
        "pupil": pupil,
        "report": operation_report([pupil]),
        "enough": ENOUGH,
        "grades": [column.grades[0] for column in columns if column.assigned],
        "page": pages.get_page(request.GET.get("page")),
    }
    return render(request, "practice/pupil_report.html", context)
