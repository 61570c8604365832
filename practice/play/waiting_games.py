"""The games that wait for a pupil: running ones, invitations, and those the teacher set."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from classrooms.live import revision_of
from classrooms.models import Pupil
from classrooms.prepared import prepared
from games.models import Seat, Table
from games.models.tables import LESSON, OPEN
from games.tables.catalogue import game_named, state_of
from games.tables.game import Game
from practice.assignments.to_do import games_to_do, of_kind
from practice.models.assignments import Assignment, Level
from practice.play.idling import step_out, wait_at
from practice.play.leaving import clear_deserted_seats
from practice.play.moves import do_what_is_due
from practice.play.opening import costs_tickets
from practice.play.results import settles

# Turns are not announced to the home page. It looks again while classmates play on.
LOOK_AGAIN = timedelta(seconds=15)


@dataclass(frozen=True)
class Unfinished:
    seat: Seat

    @property
    def game(self) -> Game[Any]:
        return game_named(self.seat.table.game)

    @property
    def classmates_play(self) -> bool:
        table = self.seat.table
        others = (seat for seat in table.seats.all() if seat != self.seat and not seat.by_computer)
        in_play = table.status == Table.Status.PLAYING and table.moved_at > timezone.now() - LESSON
        return in_play and any(seat.pupil_id for seat in others)

    @cached_property
    def waiting(self) -> list[Seat]:
        """The classmates who wait for this pupil's move."""
        table = self.seat.table
        wait = wait_at(table, list(table.seats.all())) if self.classmates_play else None
        return wait.others if wait and wait.seat.keeper_id == self.seat.pupil_id else []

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
    pupil: Pupil,
    *,
    at_tablet: Sequence[Pupil],
    in_lobby: bool,
    work: list[Level] | None = None,
    arriving: bool = False,
) -> dict[str, Any]:
    """The home page offers one running game of each kind. The lobby has its own list.

    Invitations are those of everyone `at_tablet`.
    `work` is the pupil's `to_do`, if it has been read already.
    A tablet that is `arriving` at the page has left whatever table it showed.
    """
    partners = [other for other in at_tablet if other != pupil]
    own, theirs = _seats_of(pupil), [seat for other in partners for seat in _seats_of(other)]
    if arriving:
        step_out(seats=own + theirs)
    found = own + [seat for seat in theirs if seat.invited]
    for seat in found:
        if seat.table.status == Table.Status.WAITING:
            do_what_is_due(table=seat.table)
    found = [seat for seat in found if seat.table.is_open]
    games = games_to_do(pupil) if work is None else of_kind(work, Assignment.Kind.GAME)
    set_games = sorted(games, key=lambda game: game.pk)
    seated = [Unfinished(seat) for seat in found if not seat.invited]
    seated.sort(key=lambda game: (not game.waiting, not game.classmates_play))
    begun = [next((u for u in seated if settles(u.seat.table, game)), None) for game in set_games]
    others = [] if in_lobby else [game for game in seated if game not in begun]
    first = {game.seat.table.game: game for game in reversed(others)}.values()
    shown = [(seat.pk, seat.invited, seat.table.status) for seat in found]
    looks = [seat.table.due_at for seat in found if seat.table.status == Table.Status.WAITING]
    if not in_lobby and any(game.classmates_play for game in seated):
        looks.append(timezone.now() + LOOK_AGAIN)
    here = {other.pk: other for other in (pupil, *partners)}
    invited = [(seat, here[seat.pupil_id]) for seat in found if seat.invited and seat.pupil_id]
    return {
        "pupil": pupil,
        "partners": partners,
        "invitations": [(seat, costs_tickets(seat.table.game, who)) for seat, who in invited],
        "running": [game for game in others if game in first],
        "in_lobby": in_lobby,
        "set_games": list(zip(set_games, begun, strict=True)),
        "revision": revision_of((shown, [game.pk for game in set_games])),
        "stale_at": min(filter(None, looks), default=None),
    }
