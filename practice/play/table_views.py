"""The table as its players use it."""

from contextlib import suppress
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from classrooms.access import PupilRequest, for_pupils, go_to, present_pupil
from games.chance import IllegalMove
from games.tables.catalogue import game_named, state_of
from games.tables.gate import read_version
from games.tables.scene import seat_to_move, seats_kept_by
from practice.calls.calling import drop_calls
from practice.play import leaving
from practice.play.access import own_table
from practice.play.idling import step_in, still_here
from practice.play.leaving import clear_deserted_seats, hand_over, leave_table
from practice.play.moves import do_what_is_due, hurry_computer, make_move
from practice.play.opening import accept_invitation
from practice.play.screen import draw_news, draw_table, nothing_to_redraw
from practice.rewards.ledger import MayNotPlay


@for_pupils
def table(request: PupilRequest, table_id: UUID) -> HttpResponse:
    table = own_table(request, table_id)
    drop_calls(path=request.path, pupils=request.pupils)
    step_in(table=table, pupils=request.pupils)
    clear_deserted_seats(table=table)
    do_what_is_due(table=table)
    return draw_table(request, table)


@for_pupils
def poll(request: PupilRequest, table_id: UUID) -> HttpResponse:
    """The table's live part, or 204 if the page shows it as it is."""
    table = own_table(request, table_id)
    do_what_is_due(table=table)
    since = read_version(request.GET, "stamp")
    if since == table.revision:
        # A pupil who was erased or moved may be the news.
        clear_deserted_seats(table=table)
    if since == table.revision and seats_kept_by(table, request.pupils):
        return HttpResponse(status=204)
    return draw_news(request, table, since=since)


@for_pupils
@require_POST
def move(request: PupilRequest, table_id: UUID) -> HttpResponse:
    table = own_table(request, table_id)
    seat, version = seat_to_move(table, request.pupils), read_version(request.POST)
    if seat and version == table.version:
        seconds = (timezone.now() - table.moved_at).total_seconds()
        with suppress(IllegalMove):
            move = game_named(table.game).read_move(state_of(table), request.POST, seconds)
            make_move(table=table, seat=seat, version=version, move=move)
    return draw_table(request, table, drawn=version > 0)


@for_pupils
@require_POST
def accept(request: PupilRequest, table_id: UUID, pupil_id: UUID) -> HttpResponse:
    table = own_table(request, table_id)
    clear_deserted_seats(table=table)
    try:
        accept_invitation(table=table, pupil=present_pupil(request, pupil_id))
    except MayNotPlay as reason:
        return draw_table(request, own_table(request, table_id), problem=str(reason))
    return go_to(request, reverse("practice:table", args=[table_id]))


@for_pupils
@require_POST
def start_now(request: PupilRequest, table_id: UUID) -> HttpResponse:
    """Only for the pupil who invited the others."""
    table = own_table(request, table_id)
    if table.all_seats[0].pupil in request.pupils:
        leaving.start_without_invited(table=table, or_call_off=False)
    return draw_table(request, table)


@for_pupils
@require_POST
def leave(request: PupilRequest, table_id: UUID, pupil_id: UUID) -> HttpResponse:
    table = own_table(request, table_id)
    leave_table(table=table, pupil=present_pupil(request, pupil_id))
    if table.seats.filter(pupil__in=request.pupils, left=False).exists():
        return go_to(request, reverse("practice:table", args=[table_id]))
    return go_to(request, reverse("practice:home", args=[pupil_id]))


@for_pupils
@require_POST
def take_back(request: PupilRequest, table_id: UUID) -> HttpResponse:
    table = own_table(request, table_id)
    number = read_version(request.POST, "seat")
    seat = table.seats.filter(number=number).first()
    if seat and any(pupil.pk == seat.keeper_id for pupil in request.pupils):
        hand_over(table=table, number=number, to_computer=False)
    return draw_table(request, table)


@for_pupils
@require_POST
def play_without(request: PupilRequest, table_id: UUID) -> HttpResponse:
    table = own_table(request, table_id)
    clear_deserted_seats(table=table)
    if seats_kept_by(table, request.pupils):
        leaving.play_without(table=table)
    return draw_table(request, table)


@for_pupils
@require_POST
def here(request: PupilRequest, table_id: UUID) -> HttpResponse:
    """The player is thinking, not gone."""
    table = own_table(request, table_id)
    before = table.revision
    if seat := seat_to_move(table, request.pupils):
        still_here(table=table, seat=seat)
        return nothing_to_redraw(HttpResponse(status=204), table, before=before)
    return HttpResponse(status=204)


@for_pupils
@require_POST
def hurry(request: PupilRequest, table_id: UUID) -> HttpResponse:
    """It names the seat, not the version, which a computer's moves change too fast."""
    table = own_table(request, table_id)
    if seats_kept_by(table, request.pupils):
        hurry_computer(table=table, number=read_version(request.POST, "seat"))
    return draw_table(request, table, drawn=table.version > 0)
