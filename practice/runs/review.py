"""What a pupil is shown once a puzzle is over."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from classrooms.prepared import prepared
from games.arithmetic.calculation import numbers_of
from games.arithmetic.messages import Message
from practice.attempts.grading import FULL, Score, stored_score
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.models import Attempt, Puzzle


@dataclass(frozen=True)
class Review:
    last: Attempt
    # Only when the pupil found no way, or a longer one.
    shows_solution: bool
    advice: Message | None = None
    # A teacher's trial has neither.
    score: Score | None = None
    points: int = 0

    @property
    def was_helped(self) -> bool:
        """By a second try, a hint or help with working out."""
        return self.points < FULL or bool(self.last.helped)

    @property
    def needs_reading(self) -> bool:
        """Otherwise the next puzzle comes by itself."""
        lost_points = self.score is not None and self.points < FULL
        return bool(self.shows_solution or self.advice or lost_points or not self.last.correct)


def shows_solution(question: Question, last: Attempt) -> bool:
    if not question.fewest or (last.correct and last.dice_used <= question.fewest):
        return False
    way = KINDS[question.kind].solution(question)
    return way is not None and (not last.correct or len(numbers_of(way)) < last.dice_used)


@prepared
def _attempts_at(puzzle: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(puzzle=puzzle)


def review(
    puzzle: Puzzle, attempts: Sequence[Attempt] = (), advice: Message | None = None
) -> Review:
    """Whoever has just loaded its attempts passes them on."""
    attempts = attempts or _attempts_at(puzzle.pk)
    shown = shows_solution(puzzle.question, attempts[-1])
    return Review(attempts[-1], shown, advice, stored_score(puzzle, attempts), puzzle.points)
