"""Who sits where, from laying a table to clearing it. Callers hold the table's lock."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from itertools import count
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from classrooms.models import Classroom
from games.models import Move, Seat, Table
from games.models.tables import FEWEST_SEATS, LESSON, MOST_SEATS, OPEN, STIRRED
from games.tables.announcing import announce_table, announce_to_pupils
from games.tables.catalogue import game_named
from games.tables.gate import computer_due_at, record
from games.tables.options import Options


def lay_table(
    *, uid: UUID, classroom: Classroom, game: str, options: Options, seats: Sequence[Seat]
) -> tuple[Table, bool]:
    """The table, and whether it is new: asking twice with one uid lays one table."""
    if not FEWEST_SEATS <= len(seats) <= MOST_SEATS:
        raise ValueError(f"a table has {FEWEST_SEATS} to {MOST_SEATS} seats")
    if any(seat.pupil and seat.pupil.untimed for seat in seats):
        # The race is the only thing that is done against the clock.
        options = replace(options, race=False)
    just_finished = Q(status=Table.Status.FINISHED, moved_at__gt=timezone.now() - LESSON)
    taken = set(
        classroom.tables.filter(Q(status__in=OPEN) | just_finished).values_list("number", flat=True)
    )
    free = next(number for number in count(1) if number not in taken)
    table, new = classroom.tables.get_or_create(
        uid=uid, defaults={"number": free, "game": game, "settings": asdict(options)}
    )
    if new:
        for number, seat in enumerate(seats):
            seat.table, seat.number = table, number
        Seat.objects.bulk_create(seats)
        announce_table(table)
        announce_to_pupils(table)
    return table, new


def start(*, table: Table) -> None:
    """Seats that were turned down are taken away first."""
    table.seats.filter(left=True).delete()
    seats = list(table.seats.all())
    for number, seat in enumerate(seats):
        if seat.number != number:
            seat.number = number
            seat.save(update_fields=["number"])
    table.forget_seats()
    record(table=table, move=Move(kind=Move.Kind.START, data={"players": len(seats)}))


def hand_over(*, table: Table, seats: Iterable[Seat], to_computer: bool) -> None:
    level = next(iter(game_named(table.game).levels)) if to_computer else ""
    table.seats.filter(pk__in=[seat.pk for seat in seats]).update(level=level)
    table.forget_seats()
    table.due_at = computer_due_at(table)
    if not to_computer:
        table.notes = table.notes | {STIRRED: timezone.now().timestamp()}
    table.save(update_fields=["due_at", "notes"])


def stop(*, table: Table) -> None:
    started = table.status != Table.Status.WAITING
    table.status = Table.Status.STOPPED if started else Table.Status.CANCELLED
    table.due_at = None
    table.notes = {}
    table.save(update_fields=["status", "due_at", "notes"])


def deserted_seats(table: Table) -> list[Seat]:
    """Their pupils were erased or went to another class, and nobody has taken over yet."""
    people = [seat for seat in table.all_seats if seat.kind != Seat.Kind.COMPUTER and not seat.left]
    return [seat for seat in people if seat.keepers_class != table.classroom_id]
