"""Who keeps a table waiting, and since when."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from classrooms.models import Pupil
from games.models import Seat, Table
from games.models.tables import PATIENCE, STIRRED
from games.tables.catalogue import turn_at
from games.tables.gate import Refused, locked, locked_for_turn, save_notes
from games.tables.scene import seat_to_move, seats_kept_by

# For a pupil who is never timed.
MORE_PATIENCE = 3 * PATIENCE
# A player's own tablet asks whether they are there this long before the others are told.
WARNING = timedelta(seconds=15)


@dataclass(frozen=True)
class Wait:
    """It is a person's turn, and other pupils are at the table."""

    table: Table
    seat: Seat
    others: list[Seat]

    @property
    def patience(self) -> timedelta:
        return MORE_PATIENCE if self.seat.pupil and self.seat.pupil.untimed else PATIENCE

    @property
    def idle_at(self) -> datetime:
        return self.table.stirred_at + self.patience

    @property
    def is_idle(self) -> bool:
        return self.seat.stepped_out or self.idle_at <= timezone.now()

    @property
    def ask_at(self) -> datetime:
        return self.idle_at - WARNING

    @property
    def ask_every(self) -> int:
        return (self.patience - WARNING).seconds

    @property
    def minutes(self) -> int:
        """Since the last move."""
        return (timezone.now() - self.table.moved_at) // timedelta(minutes=1)


def wait_at(table: Table, seats: Sequence[Seat]) -> Wait | None:
    if (turn := turn_at(table)) is None or seats[turn].by_computer:
        return None
    pupils = [seat for seat in seats if seat.pupil_id and not seat.by_computer]
    others = [seat for seat in pupils if seat.pupil_id != seats[turn].keeper_id]
    return Wait(table, seats[turn], others) if others else None


def still_here(*, table: Table, seat: Seat) -> None:
    with suppress(Refused), locked_for_turn(table=table, seat=seat, version=table.version):
        save_notes(table=table, notes={})


def step_out(*, seats: Sequence[Seat]) -> None:
    """Their pupils are on another page, so nobody need wait to find that out. Guests go along."""
    for seat in seats:
        if seat.table.status == Table.Status.PLAYING and not seat.stepped_out:
            with suppress(Refused), locked(seat.table, status=Table.Status.PLAYING):
                kept = Q(pupil=seat.pupil_id) | Q(host=seat.pupil_id)
                seat.table.seats.filter(kept).update(stepped_out=True)


def step_in(*, table: Table, pupils: Sequence[Pupil]) -> None:
    """Their tablet shows the table again."""
    if back := [seat.pk for seat in seats_kept_by(table, pupils) if seat.stepped_out]:
        with suppress(Refused), locked(table, status=Table.Status.PLAYING):
            table.seats.filter(pk__in=back).update(stepped_out=False)
            if seat_to_move(table, pupils):
                table.notes = table.notes | {STIRRED: timezone.now().timestamp()}
                table.save(update_fields=["notes"])


def step_out_everywhere(*, pupils: Sequence[int], **_signal: object) -> None:
    seats = Seat.objects.filter(pupil__in=pupils, left=False, table__status=Table.Status.PLAYING)
    step_out(seats=list(seats.select_related("table")))
