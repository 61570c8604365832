"""The parts of a Secret Code table that are more than a plain move."""

from contextlib import suppress
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from classrooms.access import PupilRequest, for_pupils
from games.chance import IllegalMove
from games.models import Table
from games.pad import Entry, tell_pad
from games.secret_code.state import State
from games.tables.game import Scene
from games.tables.gate import read_version
from games.tables.secret_code import screen
from games.tables.secret_code.forks import chosen_lane, judge_roll
from games.tables.secret_code.private_tries import lesson_of_try, state_with_roll
from practice.play import secret_code_turns as turns
from practice.play.access import own_scene
from practice.play.screen import table_update


def _scene(request: PupilRequest, table_id: UUID) -> Scene[State]:
    return own_scene(request, table_id, game=Table.Game.SECRET_CODE)


@for_pupils
@require_POST
def crack(request: PupilRequest, table_id: UUID) -> HttpResponse:
    with suppress(IllegalMove):
        judgement = turns.submit_calculation(
            scene=_scene(request, table_id),
            version=read_version(request.POST),
            entry=Entry.sent(request.POST),
            chosen=chosen_lane(request.POST),
        )
        if not judgement.correct:
            verdict = render(request, "games/_verdict.html", {"judgement": judgement})
            return tell_pad(verdict, judgement)
    return table_update(request, table_id)


@for_pupils
@require_POST
def give_up(request: PupilRequest, table_id: UUID) -> HttpResponse:
    with suppress(IllegalMove):
        turns.give_up(scene=_scene(request, table_id), version=read_version(request.POST))
    return table_update(request, table_id)


@for_pupils
@require_POST
def hint(request: PupilRequest, table_id: UUID) -> HttpResponse:
    scene = _scene(request, table_id)
    try:
        turns.take_hint(
            scene=scene,
            version=read_version(request.POST),
            wanted=request.POST.get("rung", ""),
            steps=Entry.sent(request.POST).text,
            chosen=chosen_lane(request.POST),
        )
    except IllegalMove:
        return table_update(request, table_id)
    context = {"table": scene.table, "state": scene.state, **screen.hints(scene)}
    return render(request, "games/secret_code/_hint.html", context)


@for_pupils
def private_try(request: PupilRequest, table_id: UUID) -> HttpResponse:
    """A pad for somebody else's roll. Nothing of it is stored or shown to anyone."""
    scene = _scene(request, table_id)
    form = request.POST if request.method == "POST" else request.GET
    version = read_version(form)
    state = state_with_roll(scene, version)
    if state is None:
        return table_update(request, table_id)
    if request.method != "POST":
        context = {"table": scene.table, "state": state, "version": version}
        draft = f"try-{scene.table.roll_id(version)}"
        return render(request, "games/secret_code/_try.html", context | {"draft": draft})
    _, judgement = judge_roll(state, Entry.sent(form), None)
    outcome = {"judgement": judgement, "lesson": lesson_of_try(state, judgement)}
    return tell_pad(render(request, "games/secret_code/_tried.html", outcome), judgement)
