from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from classrooms.models import Pupil
from classrooms.prepared import prepared
from games.models import Seat, Table
from games.tables.catalogue import game_named, state_of
from games.tables.game import Scene


def scene_for(table: Table, pupils: Sequence[Pupil]) -> Scene[Any] | None:
    """What the tablet of these pupils sees. None if they have no seat here."""
    seats = _seats_at(table.pk)
    for seat in seats:
        seat.table, seat.neighbours = table, seats
    here: dict[int | None, Pupil] = {pupil.pk: pupil for pupil in pupils}
    ours = [seat for seat in seats if seat.keeper_id in here and not seat.left]
    if not ours:
        return None
    for seat in ours:
        # These come with their class loaded already.
        setattr(seat, "pupil" if seat.pupil_id else "host", here[seat.keeper_id])
    mine = [seat for seat in ours if not seat.by_computer]
    state = state_of(table)
    active = None
    if table.status == Table.Status.PLAYING:
        turn = game_named(table.game).turn(state)
        active = None if turn is None else seats[turn]
    # While others play, the tablet belongs to whoever of its players comes next.
    first = active.number if active else 0
    me = min(mine or ours, key=lambda seat: (seat.number - first) % len(seats))
    return Scene(table, state, seats, active, mine, me, _has_beginner(table, ours))


def _has_beginner(table: Table, seats: Sequence[Seat]) -> bool:
    return not all(_has_played(seat.pupil_id, table.game) for seat in seats if seat.pupil_id)


@prepared
def _seats_at(table: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table).select_related("pupil")


@prepared
def _has_played(pupil: int, game: str) -> QuerySet[Seat, tuple[int]]:
    played = Seat.objects.filter(
        pupil=pupil, left=False, table__game=game, table__status=Table.Status.FINISHED
    )
    return played.values_list("id")[:1]
