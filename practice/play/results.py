"""What finished games of Secret Code count for: assignments, the course and the gradebook."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from classrooms.models import Pupil
from games.hint_desk import Rung
from games.models import Table
from practice.models import Attempt
from practice.models.play import GameResult, SetGame


def record_result(*, pupil: Pupil, table: Table) -> None:
    """A pupil for whom the computer made every move has none."""
    own_moves = table.moves.filter(seat=table.seats.get(pupil=pupil).number, by_computer=False)
    rolls = [table.roll_id(version) for version in own_moves.values_list("version", flat=True)]
    attempts = list(Attempt.objects.filter(pupil=pupil, roll__in=rolls))
    if not attempts:
        return
    cracked = {
        attempt.roll
        for attempt in attempts
        if attempt.correct
        and attempt.action == Attempt.Action.CALCULATION
        and attempt.hints < Rung.WHOLE_WAY
    }
    played = replace(table.options, race=False)
    GameResult.objects.create(
        pupil=pupil,
        table=table,
        set_game=next((game for game in games_to_do(pupil) if game.options == played), None),
        short=played.short,
        chances=len(cracked | {attempt.roll for attempt in attempts if attempt.fewest}),
        cracked=len(cracked),
        finished_at=table.moved_at,
    )


def games_to_do(pupil: Pupil) -> QuerySet[SetGame]:
    set_games = SetGame.objects.filter(classroom=pupil.classroom_id, withdrawn=False)
    if began := pupil.classroom.year_began_at:
        set_games = set_games.filter(created_at__gte=began)
    return set_games.exclude(results__pupil=pupil)


def finishers(pupils: Iterable[Pupil]) -> set[int]:
    """The keys of those who have played a game on the full board to its end."""
    results = GameResult.objects.filter(pupil__in=pupils, short=False)
    return set(results.values_list("pupil", flat=True))


@dataclass(frozen=True)
class GameGrade:
    pupil: Pupil
    set_game: SetGame
    result: GameResult | None
    today: date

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
        if due_on is None:
            return False
        if self.result:
            return timezone.localdate(self.result.finished_at) > due_on
        return self.today > due_on and not self.set_game.withdrawn


def game_grades(
    pupils: Sequence[Pupil], set_games: Sequence[SetGame]
) -> dict[SetGame, list[GameGrade]]:
    """In one query, and in the order given."""
    today = timezone.localdate()
    results = {
        (result.set_game_id, result.pupil_id): result
        for result in GameResult.objects.filter(set_game__in=set_games, pupil__in=pupils)
    }
    return {
        game: [GameGrade(pupil, game, results.get((game.pk, pupil.pk)), today) for pupil in pupils]
        for game in set_games
    }
