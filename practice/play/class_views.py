"""The teacher's page for games, and the projector."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.languages import speak_to_class
from classrooms.live import revision_of, shown_revision
from classrooms.models import Classroom
from games.tables.catalogue import all_games
from games.tables.gate import Refused, read_version
from practice.models.play import GameRules
from practice.play import leaving, moves
from practice.play.access import class_table
from practice.play.class_forms import PlayNowForm, RulesForm
from practice.play.option_forms import options_in
from practice.play.overview import overview, overview_revision
from practice.play.play_now import call_back, play_now, pupils_playing, tablets_in


def _page(request: TeacherRequest, classroom: Classroom, **forms: object) -> HttpResponse:
    rules = GameRules.of(classroom)
    context: dict[str, Any] = {
        "classroom": classroom,
        "overview": overview(classroom),
        "form": PlayNowForm(None, classroom=classroom, rules=rules),
        "rules_form": RulesForm(None, rules=rules),
        **forms,
    }
    return render(request, "practice/play/class_games.html", context | {"tab": "practice:lesson"})


@for_teachers
def class_games(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    return _page(request, own_classroom(request.teacher, classroom_id))


@for_teachers
def who_is_here(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    tablets = tablets_in(classroom)
    busy = pupils_playing(classroom)
    revision = revision_of([[(p.pk, p.pk in busy) for p in tablet] for tablet in tablets])
    if revision == shown_revision(request):
        return HttpResponse(status=204)
    context = {"classroom": classroom, "tablets": tablets, "revision": revision, "unticked": ()}
    return render(request, "practice/play/_who_is_here.html", context | {"busy": busy})


@for_teachers
@require_POST
def start_games(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = PlayNowForm(request.POST, classroom=classroom, rules=GameRules.of(classroom))
    if not form.is_valid():
        return _page(request, classroom, form=form)
    tables = play_now(
        classroom=classroom,
        occasion=form.cleaned_data["occasion"],
        tablets=form.playing,
        size=form.cleaned_data["size"],
        by_results=form.cleaned_data["mix"] == "results",
        options=options_in(form.cleaned_data),
        again=form.again,
    )
    if tables:
        started = ngettext(
            "%(count)d table has started. The tablets go there by themselves.",
            "%(count)d tables have started. The tablets go there by themselves.",
            len(tables),
        )
        messages.success(request, started % {"count": len(tables)})
    else:
        messages.info(request, _("Everyone is playing already."))
    return redirect("practice:class_games", classroom_id)


@for_teachers
@require_POST
def game_rules(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = RulesForm(request.POST, rules=GameRules.of(classroom))
    if not form.is_valid():
        return _page(request, classroom, rules_form=form)
    GameRules.objects.update_or_create(classroom=classroom, defaults=form.changes)
    messages.success(request, _("Saved. Games that have started keep their rules."))
    return redirect("practice:class_games", classroom_id)


@for_teachers
def projector(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    """The page, or its live part."""
    classroom = own_classroom(request.teacher, classroom_id)
    speak_to_class(classroom)
    agents = request.GET.get("names") == "agents"
    context = {"classroom": classroom, "agents": agents, "games": all_games().values()}
    template = "projector.html" if shown_revision(request) is None else "_wall_tables.html"
    return _if_changed(request, classroom, template, context)


@for_teachers
def class_tables(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    return _if_changed(request, classroom, "_class_tables.html", {"classroom": classroom})


def _if_changed(
    request: TeacherRequest, classroom: Classroom, template: str, context: dict[str, Any]
) -> HttpResponse:
    if (shown := shown_revision(request)) and shown == overview_revision(classroom):
        return HttpResponse(status=204)
    return render(request, f"practice/play/{template}", context | {"overview": overview(classroom)})


def _done(request: TeacherRequest, classroom: Classroom) -> HttpResponse:
    if "HX-Request" not in request.headers:
        return redirect("practice:class_games", classroom.uid)
    response = _if_changed(request, classroom, "_class_tables.html", {"classroom": classroom})
    response["Live-Update"] = "class-tables"
    return response


@for_teachers
@require_POST
def last_round(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    """For this lesson's tables. Games that wait for another day are left alone."""
    classroom = own_classroom(request.teacher, classroom_id)
    for glance in overview(classroom).now:
        moves.call_last_round(table=glance.table)
    return _done(request, classroom)


@for_teachers
@require_POST
def stop_earlier_games(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    for glance in overview(classroom).earlier:
        leaving.end_table(table=glance.table)
    return _done(request, classroom)


@for_teachers
@require_POST
def call_to_tables(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    call_back(classroom=own_classroom(request.teacher, classroom_id))
    messages.success(request, _("The tablets go back to their unfinished games."))
    return redirect("practice:class_games", classroom_id)


@for_teachers
@require_POST
def steer_table(request: TeacherRequest, table_id: UUID) -> HttpResponse:
    table = class_table(request.teacher, table_id)
    match request.POST.get("do"):
        case "skip":
            with suppress(Refused):
                moves.skip_turn(table=table, version=read_version(request.POST))
        case "last-round":
            moves.call_last_round(table=table)
        case "end":
            leaving.end_table(table=table)
        case "to-computer" | "to-pupil" as way:
            number = read_version(request.POST, "seat")
            leaving.hand_over(table=table, number=number, to_computer=way == "to-computer")
    return _done(request, table.classroom)
