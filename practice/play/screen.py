"""Draws a table for a tablet, as a page or as an update to one."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from classrooms import languages
from classrooms.access import PupilRequest, go_to
from games.models import Seat, Table
from games.tables.catalogue import game_named
from games.tables.game import Scene
from games.tables.scene import scene_for
from practice.play.access import own_table, reader_of
from practice.play.leaving import is_away
from practice.play.opening import costs_tickets


def table_update(request: PupilRequest, table_id: UUID) -> HttpResponse:
    return draw_table(request, own_table(request, table_id))


def draw_table(request: PupilRequest, table: Table, problem: str = "") -> HttpResponse:
    scene = scene_for(table, request.pupils)
    if scene is None:
        return go_to(request, reverse("practice:home", args=[request.pupils[0].uid]))
    pupil = reader_of(scene)
    languages.speak_to_pupil(pupil)
    game = game_named(table.game)
    here = [seat for seat in scene.seats if seat.pupil in request.pupils and not seat.left]
    context = {
        "scene": scene,
        "table": table,
        "game": game,
        "pupil": pupil,
        "problem": problem,
        "seats_here": here,
        "stood_in": [seat for seat in scene.seats if _is_stood_in(seat, request)],
        "away": scene.active and not scene.my_turn and is_away(scene.active),
    }
    if table.status == Table.Status.WAITING:
        context["paying"] = costs_tickets(table.game, pupil)
    elif table.status in (Table.Status.PLAYING, Table.Status.FINISHED):
        context |= {"announcement": game.announcement(scene), **game.context(scene)}
    if table.status == Table.Status.FINISHED:
        context["played_for"] = _played_for(scene)
    if "HX-Request" not in request.headers:
        return render(request, "practice/play/table.html", context)
    response = render(request, "practice/play/_table.html", context)
    response["Live-Update"] = "table"
    return response


def _is_stood_in(seat: Seat, request: PupilRequest) -> bool:
    here = any(pupil.pk == seat.keeper_id for pupil in request.pupils)
    return here and seat.by_computer and not seat.left


def _played_for(scene: Scene[Any]) -> list[Seat]:
    """The people in whose place the computer has moved."""
    numbers = set(scene.table.moves.filter(by_computer=True).values_list("seat", flat=True))
    return [s for s in scene.seats if s.number in numbers and s.kind != Seat.Kind.COMPUTER]
