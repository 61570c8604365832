"""Draws a table for a tablet, as a page or as an update to one."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from classrooms import languages
from classrooms.access import PupilRequest, go_to
from games.models import Seat, Table
from games.tables.catalogue import game_named, state_of
from games.tables.game import Scene
from games.tables.gate import only_notes_changed
from games.tables.scene import scene_for
from practice.play.access import reader_at
from practice.play.idling import wait_at
from practice.play.leaving import can_start, has_ticket_back, is_away
from practice.play.offers import offer_at
from practice.play.opening import costs_tickets


def draw_table(
    request: PupilRequest, table: Table, *, drawn: bool = False, problem: str = ""
) -> HttpResponse:
    """`drawn` says that the page shows the started game already."""
    in_part = "HX-Request" in request.headers
    scene = scene_for(table, request.pupils, drawn=drawn and in_part)
    pupil = reader_at(table, request.pupils)
    if scene is None or pupil is None:
        return go_to(request, reverse("practice:home", args=[request.pupils[0].uid]))
    languages.speak_to_pupil(pupil)
    game = game_named(table.game)
    here = [seat for seat in scene.seats if seat.pupil in request.pupils and not seat.left]
    context = {
        "scene": scene,
        "table": table,
        "game": game,
        "offer": offer_at(table),
        "pupil": pupil,
        "problem": problem,
        "seats_here": here,
        **_absences(scene, request),
    }
    if table.status == Table.Status.WAITING:
        context["paying"] = costs_tickets(table.game, pupil)
        context["may_start"] = scene.seats[0] in here and can_start(table)
    elif table.status in (Table.Status.PLAYING, Table.Status.FINISHED):
        context |= {"announcement": game.announcement(scene), **game.context(scene)}
    if table.status == Table.Status.FINISHED:
        context["played_for"] = _played_for(scene)
    cut_short = table.status == Table.Status.STOPPED or (table.last_round and not table.is_open)
    if cut_short and offer_at(table).takes_tickets:
        context["refunded"] = [seat for seat in here if has_ticket_back(table, seat)]
    if not in_part:
        return render(request, "practice/play/table.html", context)
    response = render(request, "practice/play/_table.html", context)
    response["Live-Update"] = "table"
    return response


def draw_news(request: PupilRequest, table: Table, *, since: int) -> HttpResponse:
    """What a page that shows an earlier revision lacks. After a tapped step that is little."""
    game, drawn = game_named(table.game), "drawn" in request.GET
    little = drawn and game.notes_template and only_notes_changed(table, since=since)
    if not (little and (reader := reader_at(table, request.pupils))):
        return draw_table(request, table, drawn=drawn)
    languages.speak_to_pupil(reader)
    context = {"table": table, "game": game, **game.notes_context(table, state_of(table))}
    return HttpResponse(render_to_string("practice/play/_notes.html", context))


def nothing_to_redraw(response: HttpResponse, table: Table, *, before: int) -> HttpResponse:
    """Tells a page that it need not fetch the revision that its own request has made."""
    if table.revision == before + 1:
        response["Live-Revision"] = str(table.revision)
    return response


def _absences(scene: Scene[Any], request: PupilRequest) -> dict[str, object]:
    here = {pupil.pk for pupil in request.pupils}
    stood_in = [seat for seat in scene.seats if seat.stood_in]
    ours = [seat for seat in stood_in if seat.keeper_id in here and not seat.left]
    found: dict[str, object] = {
        "stood_in": ours,
        "gone": [seat for seat in stood_in if seat not in ours],
        "away": scene.active and not scene.my_turn and is_away(scene.active),
    }
    if wait := wait_at(scene.table, scene.seats):
        if not scene.my_turn:
            found |= {"idle": True} if wait.is_idle else {"idle_at": wait.idle_at}
        elif any(seat not in scene.mine for seat in wait.others):
            found["awaited"] = wait
    return found


def _played_for(scene: Scene[Any]) -> list[Seat]:
    """The people in whose place the computer has moved."""
    numbers = set(scene.table.moves.filter(by_computer=True).values_list("seat", flat=True))
    return [s for s in scene.seats if s.number in numbers and s.kind != Seat.Kind.COMPUTER]
