"""A move and all that follows from it for the pupils, in one transaction."""

import random
from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Move, Seat, Table
from games.tables.catalogue import game_named, state_of, turn_at
from games.tables.game import Json
from games.tables.gate import Refused, locked, locked_for_turn, longest_computer_delay, record
from practice.play.leaving import refund_if_cut_short, start_without_invited
from practice.play.offers import offer_at
from practice.play.opening import INVITATIONS_LAST


def make_move(*, table: Table, seat: Seat, version: int, move: Json) -> None:
    """Raises IllegalMove."""
    with locked_for_turn(table=table, seat=seat, version=version):
        play(table=table, seat=seat, move=move)


def play(*, table: Table, seat: Seat, move: Json) -> None:
    """For a caller that has locked the table for this seat's turn. Raises IllegalMove."""
    entry = Move(kind=Move.Kind.PLAY, seat=seat.number, by_computer=seat.by_computer, data=move)
    _record(table, entry)


def skip_turn(*, table: Table, version: int) -> None:
    """The version keeps a second click from skipping the next pupil too. Raises Refused."""
    with locked(table, status=Table.Status.PLAYING, version=version):
        _record(table, Move(kind=Move.Kind.SKIP, seat=turn_at(table)))


def call_last_round(*, table: Table) -> None:
    with suppress(Refused), locked(table, status=Table.Status.PLAYING, last_round=False):
        _record(table, Move(kind=Move.Kind.LAST_ROUND))
        refund_if_cut_short(table=table)


def is_due(due_at: datetime | None, *, waiting: bool = False) -> bool:
    """So is a time further off than any that is ever set: the clock has been put back."""
    longest = longest_computer_delay() + (INVITATIONS_LAST if waiting else timedelta())
    return due_at is not None and not timedelta() < due_at - timezone.now() <= longest


def do_what_is_due(*, table: Table) -> None:
    """Does what has fallen due. Several requests may try at once; one of them succeeds."""
    waiting = table.status == Table.Status.WAITING
    if not is_due(table.due_at, waiting=waiting) or table.classroom.paused:
        return
    with suppress(Refused):
        if (turn := turn_at(table)) is None:
            start_without_invited(table=table, or_call_off=True)
        elif (seat := table.all_seats[turn]).by_computer:
            _computer_moves(table, seat)


def hurry_computer(*, table: Table, number: int) -> None:
    """Plays the rest of this seat's turn at once, if it is the computer's."""
    with suppress(Refused):
        while turn_at(table) == number and (seat := table.all_seats[number]).by_computer:
            _computer_moves(table, seat)


def _computer_moves(table: Table, seat: Seat) -> None:
    # Thinking takes a while, so it is done before the table is locked.
    move = game_named(table.game).computer_move(state_of(table), seat.level, random.Random())
    make_move(table=table, seat=seat, version=table.version, move=move)


def _record(table: Table, move: Move) -> None:
    offer_at(table).credit(table, record(table=table, move=move))
