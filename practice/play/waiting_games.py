"""The games that wait for a pupil: running ones, invitations, and those the teacher set."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from classrooms.live import revision_of
from classrooms.models import Pupil
from classrooms.prepared import prepared
from games.models import Seat, Table
from games.models.tables import OPEN
from games.tables.catalogue import game_named, state_of
from games.tables.game import Game
from practice.assignments.to_do import games_to_do, of_kind
from practice.models.assignments import Assignment, Level
from practice.play.leaving import clear_deserted_seats
from practice.play.moves import do_what_is_due
from practice.play.opening import costs_tickets
from practice.play.results import settles


@dataclass(frozen=True)
class Unfinished:
    seat: Seat

    @property
    def game(self) -> Game[Any]:
        return game_named(self.seat.table.game)

    @property
    def progress(self) -> str:
        table = self.seat.table
        if (state := state_of(table)) is None:
            return table.get_status_display()
        return self.game.progress(state)[self.seat.number].text


@prepared
def _any_seat(pupil: int) -> QuerySet[Seat, tuple[int]]:
    return Seat.objects.filter(pupil=pupil, left=False, table__status__in=OPEN).values_list("pk")[
        :1
    ]


def _seats_of(pupil: Pupil) -> list[Seat]:
    """Any that the pupil still has in a former class are given up on the way."""
    # Most visits to the home page find none, and this way of asking costs a fifth.
    if not _any_seat(pupil.pk):
        return []
    seats = pupil.seats.filter(left=False, table__status__in=OPEN).order_by("-table__moved_at")
    found = []
    for seat in seats.select_related("table__classroom").prefetch_related("table__seats__pupil"):
        if seat.table.classroom_id == pupil.classroom_id:
            found.append(seat)
        else:
            clear_deserted_seats(table=seat.table)
    return found


def unfinished_games(pupil: Pupil, *, first: str) -> list[Unfinished]:
    """Those of the game named `first`, then the others; the latest first."""
    seats = sorted(_seats_of(pupil), key=lambda seat: seat.table.game != first)
    return [Unfinished(seat) for seat in seats if not seat.invited]


def waiting_games(
    pupil: Pupil, *, in_lobby: bool, work: list[Level] | None = None
) -> dict[str, Any]:
    """The home page offers the latest running game of each kind. The lobby has its own list.

    `work` is the pupil's `to_do`, if it has been read already.
    """
    found = _seats_of(pupil)
    for seat in found:
        if seat.table.status == Table.Status.WAITING:
            do_what_is_due(table=seat.table)
    found = [seat for seat in found if seat.table.is_open]
    games = games_to_do(pupil) if work is None else of_kind(work, Assignment.Kind.GAME)
    set_games = sorted(games, key=lambda game: game.pk)
    seated = [seat for seat in found if not seat.invited]
    begun = [next((s for s in seated if settles(s.table, game)), None) for game in set_games]
    others = [] if in_lobby else [seat for seat in seated if seat not in begun]
    latest = {seat.table.game: seat for seat in reversed(others)}.values()
    shown = [(seat.pk, seat.invited, seat.table.status) for seat in found]
    waiting = [seat.table for seat in found if seat.table.status == Table.Status.WAITING]
    return {
        "pupil": pupil,
        "invitations": [(s, costs_tickets(s.table.game, pupil)) for s in found if s.invited],
        "running": [Unfinished(seat) for seat in others if seat in latest],
        "in_lobby": in_lobby,
        "set_games": [
            (game, seat and Unfinished(seat)) for game, seat in zip(set_games, begun, strict=True)
        ],
        "revision": revision_of((shown, [game.pk for game in set_games])),
        "stale_at": min(filter(None, (table.due_at for table in waiting)), default=None),
    }
