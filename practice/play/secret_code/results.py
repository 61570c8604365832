"""Whether a pupil's finished game counts, and with what grade."""

from collections.abc import Sequence
from uuid import UUID

from classrooms.models import Pupil
from games.hint_fetching import Rung
from games.models import Move, Seat, Table
from games.tables.catalogue import state_of
from practice.assignments.to_do import games_to_do
from practice.attempts.grading import is_skilful
from practice.attempts.tries import is_flawless
from practice.models import Attempt
from practice.models.play import GameResult
from practice.play.results import FEWEST_ROLLS, settles


def own_rolls(table: Table, seat: Seat) -> list[UUID]:
    """What lay on the table at each move that a person made for the seat."""
    moves = table.moves.filter(seat=seat.number, kind=Move.Kind.PLAY, by_computer=False)
    return [table.roll_id(version) for version in moves.values_list("version", flat=True)]


def record_result(*, pupil: Pupil, table: Table, seat: Seat, rolls: Sequence[UUID]) -> None:
    """Only for a fair amount of the pupil's own play."""
    attempts = list(Attempt.objects.filter(pupil=pupil, roll__in=rolls))
    state = state_of(table)
    played_out = any(map(state.has_arrived, state.winners))
    enough = len({attempt.roll for attempt in attempts}) >= (1 if played_out else FEWEST_ROLLS)
    if not enough or 2 * len(rolls) <= table.moves.filter(seat=seat.number).count():
        return
    cracked = {
        attempt.roll
        for attempt in attempts
        if attempt.correct
        and attempt.action == Attempt.Action.CALCULATION
        and attempt.hints < Rung.WHOLE_WAY
    }
    tries = {roll: [one for one in attempts if one.roll == roll] for roll in set(rolls)}
    GameResult.objects.create(
        pupil=pupil,
        table=table,
        set_game=next(
            (game.assignment for game in games_to_do(pupil) if settles(table, game)), None
        ),
        short=table.options.short,
        chances=len(cracked | {attempt.roll for attempt in attempts if attempt.fewest}),
        cracked=len(cracked),
        unaided=sum(is_flawless(tries[roll]) for roll in cracked),
        skilful=is_skilful(tries.values()),
        finished_at=table.moved_at,
    )
