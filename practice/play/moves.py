"""A move and all that follows from it for the pupils, in one transaction."""

import random
from contextlib import suppress
from typing import Any

from django.utils import timezone

from games.models import Move, Seat, Table
from games.tables.catalogue import game_named, state_of, turn_at
from games.tables.game import Json
from games.tables.gate import Refused, locked, locked_for_turn, record
from practice.play.leaving import end_table
from practice.play.results import own_rolls, record_result
from practice.rewards.album import keep_posters
from practice.rewards.earning import reward_secret_code


def make_move(*, table: Table, seat: Seat, version: int, move: Json) -> None:
    """Raises IllegalMove."""
    with locked_for_turn(table=table, seat=seat, version=version):
        entry = Move(kind=Move.Kind.PLAY, seat=seat.number, by_computer=seat.by_computer, data=move)
        _credit(table, record(table=table, move=entry))


def skip_turn(*, table: Table, version: int) -> None:
    """The version keeps a second click from skipping the next pupil too. Raises Refused."""
    with locked(table, status=Table.Status.PLAYING, version=version):
        _credit(table, record(table=table, move=Move(kind=Move.Kind.SKIP, seat=turn_at(table))))


def call_last_round(*, table: Table) -> None:
    with suppress(Refused), locked(table, status=Table.Status.PLAYING, last_round=False):
        _credit(table, record(table=table, move=Move(kind=Move.Kind.LAST_ROUND)))


def do_what_is_due(*, table: Table) -> None:
    """Does what has fallen due. Several requests may try at once; one of them succeeds."""
    if table.due_at is None or table.due_at > timezone.now() or table.classroom.paused:
        return
    try:
        if (turn := turn_at(table)) is None:
            end_table(table=table, only_if=Table.Status.WAITING)
        elif (seat := table.seats.get(number=turn)).by_computer:
            _computer_moves(table, seat)
    except Refused:
        table.refresh_from_db()


def _computer_moves(table: Table, seat: Seat) -> None:
    # Thinking takes a while, so it is done before the table is locked.
    move = game_named(table.game).computer_move(state_of(table), seat.level, random.Random())
    make_move(table=table, seat=seat, version=table.version, move=move)


def _credit(table: Table, state: Any) -> None:
    seats = table.seats.filter(left=False).select_related("pupil").order_by("pupil")
    if table.game == Table.Game.WUERFELHELDEN:
        catch = state.last_turn and not state.roll and state.last_turn.catch
        if catch and (seat := seats.filter(number=catch.seat).first()) and seat.pupil:
            keep_posters(pupil=seat.pupil, game=table.uid, posters=[catch.poster])
    elif table.status == Table.Status.FINISHED:
        for seat, pupil in ((seat, seat.pupil) for seat in seats if seat.pupil):
            record_result(pupil=pupil, table=table, seat=seat)
            reward_secret_code(
                pupil=pupil,
                game=table.uid,
                rolls=own_rolls(table, seat),
                started_at=table.created_at,
                now=timezone.now(),
            )
