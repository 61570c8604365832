from collections.abc import Sequence
from typing import Any

from classrooms.models import Pupil
from games.models import Seat, Table
from games.tables.catalogue import state_of, turn_at
from games.tables.game import Scene


def seats_kept_by(table: Table, pupils: Sequence[Pupil]) -> list[Seat]:
    """Their own and their guests', even while the computer stands in."""
    here: dict[int | None, Pupil] = {pupil.pk: pupil for pupil in pupils}
    kept = [seat for seat in table.all_seats if seat.keeper_id in here and not seat.left]
    for seat in kept:
        # These come with their class loaded already.
        setattr(seat, "pupil" if seat.pupil_id else "host", here[seat.keeper_id])
    return kept


def seat_to_move(table: Table, pupils: Sequence[Pupil]) -> Seat | None:
    """The seat whose turn it is, if the tablet of these pupils plays it."""
    turn, kept = turn_at(table), seats_kept_by(table, pupils)
    return next((seat for seat in kept if seat.number == turn and not seat.by_computer), None)


def scene_for(table: Table, pupils: Sequence[Pupil], *, drawn: bool = False) -> Scene[Any] | None:
    """What the tablet of these pupils sees. None if they have no seat here."""
    if not (ours := seats_kept_by(table, pupils)):
        return None
    seats, turn = table.all_seats, turn_at(table)
    mine = [seat for seat in ours if not seat.by_computer]
    # While others play, the tablet belongs to whoever of its players comes next.
    me = min(mine or ours, key=lambda seat: (seat.number - (turn or 0)) % len(seats))
    active = None if turn is None else seats[turn]
    return Scene(table, state_of(table), seats, active, mine, me, drawn)
