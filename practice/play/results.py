"""The games that a teacher has set, and their grades."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.utils import timezone

from classrooms.models import Pupil
from games.models import Seat, Table
from practice.models.play import GameResult, SetGame
from practice.play.offers import offer_at

# What a game that was cut short needs in order to count. No single turn has this many.
FEWEST_ROLLS = 8


def settles(table: Table, set_game: SetGame) -> bool:
    """Whether the table has the rules that were set. How the starter is picked does not matter."""
    same_rules = replace(table.options, race=False) == set_game.options
    return same_rules and offer_at(table).for_lessons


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
