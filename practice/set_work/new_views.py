"""The one form that sets work."""

from typing import Any
from uuid import UUID, uuid5

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.sharing import cover_of
from games.arithmetic.puzzles import NoPuzzles
from practice.assignments.setting import set_already, set_work
from practice.drills.forms import PuzzlesForm, form_for
from practice.drills.presets import FOREMOST, TABLE_PRESETS, preset_named
from practice.drills.preview import preview
from practice.fields import day_in
from practice.models.assignments import Assignment
from practice.play.results import FEWEST_ROLLS
from practice.set_work.forms import DatesForm, RecipientsForm, SpreadForm
from practice.set_work.grades import page_of
from practice.set_work.pickers import PICKERS, DrillPicker, LevelsForm
from practice.set_work.spreading import other_classes, spread
from practice.set_work.telling import tell_state

Kind = Assignment.Kind


@for_teachers
def new_work(request: TeacherRequest, classroom_id: UUID, kind: str) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    sent = request.POST if request.method == "POST" else None
    picker = PICKERS[kind](classroom, sent, request.GET.get("preset"))
    title = picker.in_class_language(picker.preset.title) if isinstance(picker, DrillPicker) else ""
    today = timezone.localdate()
    initial = {"title": title, "opens_on": max(day_in(request.GET, "opens") or today, today)}
    form = DatesForm(sent, initial=initial, titled=bool(title))
    who = RecipientsForm(classroom, sent)
    levels = LevelsForm(picker, list(who.class_groups.values()), sent)
    cover = cover_of(request.teacher, classroom)
    more = SpreadForm(other_classes(request.teacher, classroom), sent)
    refusal = twin = None
    if all(each.is_valid() for each in (form, who, levels, more, picker.form)):
        occasion = picker.form.cleaned_data.get("occasion")
        uid = uuid5(classroom.uid, occasion.hex) if occasion else more.cleaned_data["uid"]
        try:
            task, own = levels.tasks(form.cleaned_data.get("title", ""))
            work: dict[str, Any] = {"classroom": classroom, "task": task, "levels": own}
            work |= {"audience": who.audience(), "dates": form.dates()}
            # The very same form, sent again, leads to the work that it set.
            if "twice" not in request.POST and not classroom.assignments.filter(uid=uid).exists():
                twin = set_already(**work)
            if not twin or twin.uid == uid:
                assignment = set_work(**work, by_cover=bool(cover), uid=uid)
                tell_state(request, assignment)
                if not cover:
                    spread(request, assignment, more)
                return redirect(page_of(assignment))
        except NoPuzzles as none:
            refusal = none.message
        except ValidationError as objection:
            levels.add_error(None, objection)
    context = {
        "classroom": classroom,
        "tab": "practice:work",
        "kind": kind,
        "kinds": [(each, reverse(new_route(each), args=[classroom.uid])) for each in Kind],
        "form": form,
        "who": who,
        "levels": levels,
        "more": more,
        "cover": cover,
        "twin": twin and page_of(twin),
        "what": picker.form,
        "fewest_rolls": FEWEST_ROLLS,
    }
    if isinstance(picker, DrillPicker):
        context |= {"presets": FOREMOST, "tables": TABLE_PRESETS, "preset": picker.preset}
        context |= {"preset_title": title, "puzzles": picker.form}
        context |= {"refusal": refusal} if refusal else _preview_of(picker.form)
    return render(request, "practice/set_work/new.html", context)


def new_route(kind: str) -> str:
    return "practice:new_set_game" if kind == Kind.GAME else f"practice:new_{kind}"


@for_teachers
def preview_drill(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    own_classroom(request.teacher, classroom_id)
    puzzles = form_for(preset_named(request.GET.get("preset")), request.GET)
    return render(request, "practice/drills/_preview.html", _preview_of(puzzles))


def _preview_of(puzzles: PuzzlesForm) -> dict[str, object]:
    if not puzzles.is_valid():
        return {"puzzles": puzzles}
    try:
        found = preview(puzzles.mix(), puzzles.cleaned_data["length"])
    except NoPuzzles as refusal:
        return {"puzzles": puzzles, "refusal": refusal.message}
    return {"puzzles": puzzles, "preview": found, "samples": found.samples}
