"""What finished games of Secret Code count for: assignments, the course and the gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from classrooms.models import Pupil
from games.hint_fetching import Rung
from games.models import Move, Seat, Table
from games.tables.catalogue import state_of
from practice.models import Attempt
from practice.models.play import GameResult, SetGame

# What a game that was cut short needs in order to count. No single turn has this many.
FEWEST_ROLLS = 8


def own_rolls(table: Table, seat: Seat) -> list[UUID]:
    """What lay on the table at each move that a person made for the seat."""
    moves = table.moves.filter(seat=seat.number, kind=Move.Kind.PLAY, by_computer=False)
    return [table.roll_id(version) for version in moves.values_list("version", flat=True)]


def record_result(*, pupil: Pupil, table: Table, seat: Seat) -> None:
    """Only for a fair amount of the pupil's own play."""
    rolls = own_rolls(table, seat)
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
    GameResult.objects.create(
        pupil=pupil,
        table=table,
        set_game=next((game for game in games_to_do(pupil) if settles(table, game)), None),
        short=table.options.short,
        chances=len(cracked | {attempt.roll for attempt in attempts if attempt.fewest}),
        cracked=len(cracked),
        finished_at=table.moved_at,
    )


def settles(table: Table, set_game: SetGame) -> bool:
    """Whether the table has the rules that were set. How the starter is picked does not matter."""
    same_rules = replace(table.options, race=False) == set_game.options
    return same_rules and table.game == Table.Game.SECRET_CODE


def games_to_do(pupil: Pupil) -> QuerySet[SetGame]:
    set_games = SetGame.objects.filter(classroom=pupil.classroom_id, withdrawn=False)
    if began := pupil.classroom.year_began_at:
        set_games = set_games.filter(created_at__gte=began)
    return set_games.exclude(results__pupil=pupil)


@dataclass(frozen=True)
class GameGrade:
    pupil: Pupil
    set_game: SetGame
    result: GameResult | None
    today: date
    # The pupil sits at an unfinished game with these rules.
    playing: bool

    @property
    def finished(self) -> bool:
        return self.result is not None

    @property
    def percent(self) -> int | None:
        """Of the rolls that could be cracked. Winning does not count, as it is mostly luck."""
        if self.result is None or not self.result.chances:
            return None
        return round(100 * self.result.cracked / self.result.chances)

    @property
    def late(self) -> bool:
        due_on = self.set_game.due_on
        if due_on is None or self.pupil.joined_after(due_on, self.set_game.classroom_id):
            return False
        if self.result:
            return timezone.localdate(self.result.finished_at) > due_on
        return self.today > due_on and not self.set_game.withdrawn


def game_grades(
    pupils: Sequence[Pupil], set_games: Sequence[SetGame]
) -> dict[SetGame, list[GameGrade]]:
    """In two queries, and in the order given."""
    today = timezone.localdate()
    results = {
        (result.set_game_id, result.pupil_id): result
        for result in GameResult.objects.filter(set_game__in=set_games, pupil__in=pupils)
    }
    seats = Seat.objects.filter(pupil__in=pupils, left=False, table__status=Table.Status.PLAYING)
    playing = {
        (game.pk, seat.pupil_id)
        for seat in (seats.select_related("table").defer("table__snapshot") if set_games else ())
        for game in set_games
        if seat.table.classroom_id == game.classroom_id and settles(seat.table, game)
    }

    def grade(game: SetGame, pupil: Pupil) -> GameGrade:
        key = game.pk, pupil.pk
        return GameGrade(pupil, game, results.get(key), today, key in playing)

    return {game: [grade(game, pupil) for pupil in pupils] for game in set_games}
