"""What a pupil is shown once a puzzle is over."""

from dataclasses import dataclass

from django.db.models import QuerySet

from classrooms.prepared import prepared
from games.arithmetic.solver import Solution, solve
from practice.attempts.grading import Score, score
from practice.models import Attempt, Puzzle


@dataclass(frozen=True)
class Review:
    score: Score
    last: Attempt
    # Only when the pupil found none, or a longer one.
    way: Solution | None


@prepared
def _attempts_at(puzzle: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(puzzle=puzzle)


def review(puzzle: Puzzle) -> Review:
    attempts = _attempts_at(puzzle.pk)
    last = attempts[-1]
    way = None
    if puzzle.fewest and (not last.correct or last.dice_used > puzzle.fewest):
        way = solve(
            puzzle.dice, puzzle.code, operations=puzzle.operations, must_use=puzzle.demanded
        )
    if way and last.correct and len(way.dice) >= last.dice_used:
        way = None
    return Review(score(puzzle.kind, attempts), last, way)
