from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation

from classrooms.access import TeacherRequest, for_teachers, own_classroom, own_pupil
from classrooms.groups import chosen_pupils
from classrooms.models import NAME_LENGTH, Classroom, Pupil
from games.arithmetic.puzzles import NoPuzzles
from practice.assignments.tasks import DrillTask
from practice.drills.access import own_drill
from practice.drills.forms import form_for
from practice.drills.presets import preset_named
from practice.exercises.mixes import CRACKING
from practice.models import Drill
from practice.paper import worksheets
from practice.paper.letters import letters

RECENT = timedelta(weeks=4)


@for_teachers
def worksheet(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    return _worksheet(request, own_drill(request.teacher, drill_id))


@for_teachers
def new_worksheet(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    """Sets and stores nothing. Its address holds the settings, and so always gives this sheet."""
    classroom = own_classroom(request.teacher, classroom_id)
    preset = preset_named(request.GET.get("preset"))
    if request.method == "POST":
        names = [*form_for(preset, request.POST).fields, "title"]
        query = {name: request.POST.getlist(name) for name in names} | {"preset": [preset.key]}
        return redirect(reverse("practice:new_worksheet", args=[classroom.uid], query=query))
    puzzles = form_for(preset, request.GET if "length" in request.GET else None)
    context: dict[str, object] = {"classroom": classroom, "puzzles": puzzles}
    if puzzles.is_valid():
        with translation.override(classroom.language):
            title = request.GET.get("title", "").strip()[:NAME_LENGTH] or str(preset.title)
        try:
            task = DrillTask(title, **puzzles.settings())
            return _worksheet(request, worksheets.unset_drill(classroom, task))
        except NoPuzzles as refusal:
            context["refusal"] = refusal.message
    return render(request, "practice/paper/no_worksheet.html", context)


def _worksheet(request: TeacherRequest, drill: Drill) -> HttpResponse:
    wanted = request.GET.get("version", "")
    version = wanted if wanted in worksheets.VERSIONS else worksheets.VERSIONS[0]
    questions = worksheets.worksheet(drill, version)
    context = {
        "classroom": drill.classroom,
        "tab": "practice:work",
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
    return _reports(request, classroom, chosen_pupils(request.GET, classroom))


def _reports(
    request: TeacherRequest, classroom: Classroom, pupils: Sequence[Pupil]
) -> HttpResponse:
    today, recent = timezone.localdate(), "recent" in request.GET
    began = classroom.year_began_at and timezone.localdate(classroom.year_began_at)
    since = today - RECENT if recent else began
    context = {
        "classroom": classroom,
        "tab": "practice:overview",
        "letters": letters(pupils, since),
        "recent": recent,
        "since": since,
        "today": today,
    }
    return render(request, "practice/paper/parents.html", context)
