"""The parts of a Secret Code table that are more than a plain move."""

from contextlib import suppress
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from classrooms.access import PupilRequest, for_pupils
from games.chance import IllegalMove
from games.hint_ladder import WantedRung
from games.models import Table
from games.pad import Entry, tell_pad
from games.tables.gate import read_version
from games.tables.scene import scene_for
from games.tables.secret_code import GAME
from games.tables.secret_code.forks import chosen_lane
from games.tables.secret_code.private_tries import lesson_of_try, others_roll
from games.working_out.choosing import Known
from practice.play.access import started_table
from practice.play.screen import draw_table, nothing_to_redraw
from practice.play.secret_code import turns
from practice.play.secret_code.tries import submit_try
from practice.runs.working_out import known_if_needed, stuck_at


def _turn(request: PupilRequest, table: Table) -> turns.Turn:
    return turns.Turn.of(table, request.pupils, read_version(request.POST))


def _known(request: PupilRequest, table: Table) -> Known:
    """What help may start from. Nothing is known of a guest."""
    scene = scene_for(table, request.pupils)
    return known_if_needed(scene.me.pupil) if scene and scene.me.pupil else ()


@for_pupils
@require_POST
def crack(request: PupilRequest, table_id: UUID) -> HttpResponse:
    table = started_table(request, table_id, GAME)
    before = table.revision
    with suppress(IllegalMove):
        turn, entry = _turn(request, table), Entry.sent(request.POST)
        judgement = turns.submit_calculation(
            turn=turn, entry=entry, chosen=chosen_lane(request.POST)
        )
        if not judgement.correct:
            context = {"judgement": judgement, "known": _known(request, table)}
            verdict = render(request, "games/_verdict.html", context)
            return nothing_to_redraw(tell_pad(verdict, judgement), table, before=before)
    return draw_table(request, table, drawn=True)


@for_pupils
@require_POST
def steps(request: PupilRequest, table_id: UUID) -> HttpResponse:
    """The pad does not wait for this, so steps that come too late are dropped in silence."""
    table = started_table(request, table_id, GAME)
    before, response = table.revision, HttpResponse(status=204)
    with suppress(IllegalMove):
        entry = Entry.sent(request.POST)
        turns.share_steps(turn=_turn(request, table), text=entry.text if entry.tapped else "")
        nothing_to_redraw(response, table, before=before)
    return response


@for_pupils
@require_POST
def give_up(request: PupilRequest, table_id: UUID) -> HttpResponse:
    table = started_table(request, table_id, GAME)
    with suppress(IllegalMove):
        turns.give_up(turn=_turn(request, table))
    return draw_table(request, table, drawn=True)


@for_pupils
@require_POST
def hint(request: PupilRequest, table_id: UUID) -> HttpResponse:
    table = started_table(request, table_id, GAME)
    before, asked, chosen = table.revision, WantedRung.sent(request.POST), chosen_lane(request.POST)
    try:
        turn = _turn(request, table)
        lane, shown = turns.take_hint(turn=turn, asked=asked, chosen=chosen)
    except IllegalMove:
        return draw_table(request, table, drawn=True)
    context = {"table": table, "state": turn.state, "rung": shown.taken.rung, "shown": shown}
    context["chosen"] = (
        lane if len(turn.state.codes) > 1 and (asked.rung or lane != chosen) else None
    )
    response = render(request, "games/secret_code/_hint.html", context)
    return nothing_to_redraw(response, table, before=before)


@for_pupils
@require_POST
def stuck(request: PupilRequest, table_id: UUID) -> HttpResponse:
    """Help with working out. It is noted for the tablet's own roll; a try brings its own list."""
    table = started_table(request, table_id, GAME)
    before, about = table.revision, stuck_at(request.POST)
    context = {"about": about, "known": _known(request, table), "searching": True}
    response = render(request, "practice/puzzles/_stuck.html", context)
    if about:
        with suppress(IllegalMove):
            turns.open_help(turn=turns.Turn.of(table, request.pupils, table.version), about=about)
            nothing_to_redraw(response, table, before=before)
    return response


@for_pupils
def private_try(request: PupilRequest, table_id: UUID) -> HttpResponse:
    """An answer to somebody else's roll. Nothing of it is shown to anyone."""
    table = started_table(request, table_id, GAME)
    scene = scene_for(table, request.pupils)
    if request.method != "POST" or not scene or scene.my_turn:
        return draw_table(request, table, drawn=True)
    if not (roll := others_roll(scene, read_version(request.POST))):
        return render(request, "games/secret_code/_tried.html")
    tried = submit_try(
        table=table,
        pupil=scene.me.pupil,
        roll=roll,
        entry=Entry.sent(request.POST),
        covered=request.POST.get("covered") == "1",
        asked=request.POST.getlist("asked"),
    )
    outcome = {
        **vars(tried),
        "lesson": lesson_of_try(roll, tried.judgement),
        "known": known_if_needed(scene.me.pupil) if scene.me.pupil else (),
    }
    return tell_pad(render(request, "games/secret_code/_tried.html", outcome), tried.judgement)
