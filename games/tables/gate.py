"""Every change to a table passes through here, one at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import QueryDict
from django.utils import timezone

from classrooms.prepared import prepared
from games.chance import Dice, IllegalMove
from games.models import Move, Seat, Table
from games.tables.announcing import announce_table, announce_to_pupils
from games.tables.catalogue import game_named, state_of, turn_at
from games.tables.game import Json
from games.tables.log import state_after


class Refused(IllegalMove):
    """The table has moved on, or it is not this seat's turn. Nothing has changed."""


def read_version(form: QueryDict, name: str = "version") -> int:
    """Anything but a version gives one that no table has."""
    text = form.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else -1


@contextmanager
def locked(table: Table, **expected: object) -> Iterator[None]:
    """Opens a transaction in which `table` is up to date and nobody else can change it.

    Raises Refused unless its fields are as expected. The UPDATE is the lock on both databases.
    """
    with transaction.atomic():
        if not Table.objects.filter(pk=table.pk, **expected).update(revision=F("revision") + 1):
            raise Refused("the table has moved on")
        # As refresh_from_db does, but without building the query.
        vars(table).update(vars(_with_classroom(table.pk)[0]))
        status = table.status
        if status == Table.Status.WAITING:
            # Now, because starting takes away the seats that were turned down.
            announce_to_pupils(table)
        yield
        announce_table(table)
        if status == Table.Status.PLAYING and not table.is_open:
            announce_to_pupils(table)


@prepared
def _with_classroom(table: int) -> QuerySet[Table]:
    return Table.objects.filter(pk=table).select_related("classroom")


@prepared
def _level_of(table: int, number: int) -> QuerySet[Seat, tuple[str]]:
    return Seat.objects.filter(table=table, number=number).values_list("level")


@contextmanager
def locked_for_turn(*, table: Table, seat: Seat, version: int) -> Iterator[None]:
    """Locks the table for one seat's turn, as played by whoever `seat` says plays it."""
    with locked(table, status=Table.Status.PLAYING, version=version):
        if table.classroom.paused:
            raise Refused("the class is paused")
        if turn_at(table) != seat.number:
            raise Refused("it is someone else's turn")
        if _level_of(table.pk, seat.number) != [(seat.level,)]:
            raise Refused("the seat has changed hands")
        yield


def save_notes(*, table: Table, notes: Json) -> None:
    """Adds to the notes on the move in the making. The caller holds the table."""
    table.notes = table.notes | notes
    table.save(update_fields=["notes"])


def record(*, table: Table, move: Move) -> Any:
    """Applies the move, saves it with its rolls and returns the new state.

    The caller holds the table. Raises IllegalMove.
    """
    game, dice = game_named(table.game), Dice()
    state = state_after(move, table, state_of(table), dice)
    move.table, move.version, move.rolls = table, table.version, dice.rolled
    move.save()
    table.snapshot = game.dump(state)
    if move.kind == Move.Kind.LAST_ROUND:
        # The version stays, so the move that a child is entering still counts.
        table.last_round = True
    else:
        table.version += 1
        table.notes = {}
        table.moved_at = timezone.now()
    if game.turn(state) is None:
        table.status = Table.Status.FINISHED
        table.seats.filter(number__in=game.winners(state)).update(won=True)
    else:
        table.status = Table.Status.PLAYING
    table.due_at = computer_due_at(table)
    table.save()
    return state


def computer_due_at(table: Table) -> datetime | None:
    turn = turn_at(table)
    if turn is None or _level_of(table.pk, turn) == [("",)]:
        return None
    delay = game_named(table.game).computer_delay(state_of(table))
    return timezone.now() + timedelta(seconds=delay * getattr(settings, "COMPUTER_PACE", 1))
