"""The games that wait for a pupil: running ones, invitations, and those the teacher set."""

from typing import Any

from classrooms.models import Pupil
from classrooms.text import fingerprint
from games.models import Table
from practice.models.play import GameRules
from practice.play.moves import catch_up
from practice.play.opening import costs_tickets, open_seats_of
from practice.play.results import games_to_do

# Milliseconds between looks for new invitations.
LOOK_EVERY = 4000


def waiting_games(pupil: Pupil, *, all_games: bool) -> dict[str, Any]:
    """The home page has room for the latest running game only; the lobby lists them all."""
    seats = open_seats_of(pupil).select_related("table__classroom").order_by("-table__moved_at")
    found = list(seats.prefetch_related("table__seats__pupil"))
    for seat in found:
        if seat.table.status == Table.Status.WAITING:
            catch_up(table=seat.table)
    found = [seat for seat in found if seat.table.is_open]
    set_games = list(games_to_do(pupil))
    shown = [(seat.pk, seat.invited, seat.table.status) for seat in found]
    return {
        "pupil": pupil,
        "invitations": [(s, costs_tickets(s.table.game, pupil)) for s in found if s.invited],
        "running": [seat for seat in found if not seat.invited][: None if all_games else 1],
        "all_games": all_games,
        "set_games": set_games,
        "stamp": fingerprint(repr((shown, [game.pk for game in set_games])))[:16],
        "every": LOOK_EVERY if GameRules.of(pupil.classroom).invitations else 0,
    }
