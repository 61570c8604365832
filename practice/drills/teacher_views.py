from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.enrolment import pupils_of
from games.arithmetic.puzzles import NoPuzzles
from practice.drills import assigning
from practice.drills.access import own_drill
from practice.drills.describing import describe
from practice.drills.forms import AssignmentForm, PuzzlesForm, TitleForm, form_for
from practice.drills.grades import drill_columns
from practice.drills.presets import OWN_FACTS, PRESETS, TABLE_PRESETS, Preset
from practice.drills.preview import preview, samples_of

FOREMOST = [*PRESETS.values(), OWN_FACTS]
OFFERED = {preset.key: preset for preset in FOREMOST + TABLE_PRESETS}


def _asked_preset(request: TeacherRequest) -> Preset:
    return OFFERED.get(request.GET.get("preset", ""), FOREMOST[0])


def _preview_of(puzzles: PuzzlesForm) -> dict[str, object]:
    if not puzzles.is_valid():
        return {"puzzles": puzzles}
    try:
        found = preview(puzzles.mix(), puzzles.cleaned_data["length"])
    except NoPuzzles as refusal:
        return {"puzzles": puzzles, "refusal": refusal.message}
    return {"puzzles": puzzles, "preview": found, "samples": found.samples}


@for_teachers
def new_drill(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    preset = _asked_preset(request)
    with translation.override(classroom.language):
        title = str(preset.title)
    form = AssignmentForm(classroom, request.POST or None, initial={"title": title})
    puzzles = form_for(preset, request.POST)
    context = {
        "classroom": classroom,
        "form": form,
        "presets": FOREMOST,
        "tables": TABLE_PRESETS,
        "preset": preset,
        "preset_title": title,
    }
    if not (form.is_valid() and puzzles.is_valid()):
        return render(request, "practice/drills/new_drill.html", context | _preview_of(puzzles))
    try:
        drill = assigning.set_drill(classroom=classroom, **puzzles.settings(), **form.assignment())
    except NoPuzzles as refusal:
        context |= {"puzzles": puzzles, "refusal": refusal.message}
        return render(request, "practice/drills/new_drill.html", context)
    messages.success(request, _("The drill is set. Pupils see it on their home page."))
    return redirect("practice:drill", drill.uid)


@for_teachers
def preview_drill(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    own_classroom(request.teacher, classroom_id)
    puzzles = form_for(_asked_preset(request), request.GET)
    return render(request, "practice/drills/_preview.html", _preview_of(puzzles))


@for_teachers
def drill(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill = own_drill(request.teacher, drill_id)
    form = TitleForm(request.POST or None, initial={"title": drill.title, "due_on": drill.due_on})
    if form.is_valid():
        assigning.change_drill(drill=drill, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("practice:drill", drill.uid)
    [column] = drill_columns(pupils_of(drill.classroom), [drill])
    context = {
        "classroom": drill.classroom,
        "tab": "practice:gradebook",
        "drill": drill,
        "column": column,
        "form": form,
        "parts": describe(drill.mix, drill.length),
        "samples": samples_of(drill),
    }
    return render(request, "practice/drills/drill.html", context)


@for_teachers
@require_POST
def withdraw(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill = own_drill(request.teacher, drill_id)
    assigning.withdraw_drill(drill=drill)
    messages.success(request, _("Pupils no longer see “%(title)s”.") % {"title": drill.title})
    return redirect("practice:gradebook", drill.classroom.uid)


@for_teachers
@require_POST
def reopen(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill = own_drill(request.teacher, drill_id)
    assigning.reopen_drill(drill=drill)
    return redirect("practice:drill", drill.uid)
