from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from classrooms.access import TeacherRequest, for_teachers, own_classroom, own_pupil
from classrooms.languages import use_signs_of
from classrooms.models import Classroom, Pupil
from practice.drills.access import own_drill
from practice.exercises.mixes import CRACKING
from practice.paper import worksheets
from practice.paper.letters import letters

RECENT = timedelta(weeks=4)


@for_teachers
def worksheet(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill = own_drill(request.teacher, drill_id)
    use_signs_of(drill.classroom)
    wanted = request.GET.get("version", "")
    version = wanted if wanted in worksheets.VERSIONS else worksheets.VERSIONS[0]
    questions = worksheets.worksheet(drill, version)
    context = {
        "classroom": drill.classroom,
        "drill": drill,
        "version": version,
        "versions": worksheets.VERSIONS,
        "questions": questions,
        "only_cracking": all(question.kind in CRACKING for question in questions),
    }
    return render(request, "practice/paper/worksheet.html", context)


@for_teachers
def parents_report(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    return _reports(request, pupil.classroom, [pupil])


@for_teachers
def parents_reports(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    return _reports(request, classroom, list(classroom.pupils.order_by("name", "id")))


def _reports(
    request: TeacherRequest, classroom: Classroom, pupils: Sequence[Pupil]
) -> HttpResponse:
    today, recent = timezone.localdate(), "recent" in request.GET
    began = classroom.year_began_at and timezone.localdate(classroom.year_began_at)
    since = today - RECENT if recent else began
    context = {
        "classroom": classroom,
        "letters": letters(pupils, since),
        "recent": recent,
        "since": since,
        "today": today,
    }
    return render(request, "practice/paper/parents.html", context)
