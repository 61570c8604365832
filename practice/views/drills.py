from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.enrolment import pupils_of
from games.arithmetic.puzzles import NoPuzzles
from practice.access import own_drill
from practice.drills import setting
from practice.drills.forms import DrillForm, RecipeForm, TitleForm, filled_in
from practice.drills.presets import PRESETS
from practice.drills.preview import preview
from practice.reports.gradebook import gradebook


def _preview_of(settings: RecipeForm) -> dict[str, object]:
    if not settings.is_valid():
        return {"settings": settings}
    try:
        return {"preview": preview(settings.recipe(), settings.cleaned_data["length"])}
    except NoPuzzles as refusal:
        return {"refusal": refusal.message}


@for_teachers
def new_drill(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    preset = PRESETS.get(request.GET.get("preset", ""), next(iter(PRESETS.values())))
    initial = filled_in(preset)
    form = DrillForm(classroom, request.POST or None, initial=initial)
    if form.is_valid():
        try:
            drill = setting.set_drill(
                classroom=classroom,
                recipe=form.recipe(),
                length=form.cleaned_data["length"],
                hints=form.cleaned_data["hints"],
                **form.assignment(),
            )
        except NoPuzzles as refusal:
            form.add_error(None, refusal.message.text(_))
        else:
            messages.success(request, _("The drill is set. Pupils see it on their home page."))
            return redirect("practice:drill", drill.uid)
    context = {"classroom": classroom, "form": form, "presets": PRESETS.values(), "preset": preset}
    context |= _preview_of(RecipeForm(request.POST or initial))
    return render(request, "practice/new_drill.html", context)


@for_teachers
def preview_drill(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    own_classroom(request.teacher, classroom_id)
    return render(request, "practice/_preview.html", _preview_of(RecipeForm(request.GET)))


@for_teachers
def drill(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill = own_drill(request.teacher, drill_id)
    form = TitleForm(request.POST or None, initial={"title": drill.title, "due_on": drill.due_on})
    if form.is_valid():
        setting.change_drill(drill=drill, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("practice:drill", drill.uid)
    [column] = gradebook(pupils_of(drill.classroom), [drill])
    context = {"classroom": drill.classroom, "drill": drill, "column": column, "form": form}
    return render(request, "practice/drill.html", context)


@for_teachers
@require_POST
def withdraw(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill = own_drill(request.teacher, drill_id)
    setting.withdraw_drill(drill=drill)
    messages.success(request, _("Pupils no longer see “%(title)s”.") % {"title": drill.title})
    return redirect("practice:gradebook", drill.classroom.uid)


@for_teachers
@require_POST
def reopen(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill = own_drill(request.teacher, drill_id)
    setting.reopen_drill(drill=drill)
    return redirect("practice:drill", drill.uid)
