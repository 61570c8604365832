"""Tells work from guessing and clicking, by the attempts alone. docs/tickets.md states the rule.

Right answers are never too fast, and mistakes cost nothing unless they come in a hurry.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Self
from uuid import UUID

from games.hint_desk import Rung
from practice.drills.grading import FREE_PROBLEMS
from practice.models import Attempt

HASTY = timedelta(seconds=5)
LONG_THOUGHT = timedelta(seconds=30)
MOST_WRONG_TRIES = 6


class Effort(Enum):
    SOLVED = auto()
    TRIED = auto()
    SKIPPED = auto()
    GUESSED = auto()


@dataclass(frozen=True)
class Work:
    """The efforts at the puzzles of one run or game."""

    efforts: Sequence[Effort]

    @classmethod
    def of(cls, attempts: Iterable[Attempt], *, since: datetime) -> Self:
        """`attempts` are in the order in which they were made."""
        rolls: dict[UUID, list[tuple[Attempt, timedelta]]] = {}
        for attempt in attempts:
            rolls.setdefault(attempt.roll, []).append((attempt, attempt.created_at - since))
            since = attempt.created_at
        return cls([_effort(timed) for timed in rolls.values()])

    @property
    def worked(self) -> int:
        return self.solved + self.efforts.count(Effort.TRIED)

    @property
    def solved(self) -> int:
        return self.efforts.count(Effort.SOLVED)

    def is_guesswork(self, length: int) -> bool:
        """A guesser is sometimes right at once, so the run is judged as a whole."""
        return 4 * self.efforts.count(Effort.GUESSED) > length

    def is_own(self, length: int) -> bool:
        return 2 * self.worked >= length and 5 * self.solved >= length and self.solved > 0


def _effort(timed: Sequence[tuple[Attempt, timedelta]]) -> Effort:
    last = timed[-1][0]
    wrong = [(attempt, took) for attempt, took in timed if _is_wrong_answer(attempt)]
    hasty = sum(took < HASTY for _, took in wrong)
    # Where there are only a few answers to choose from, a second guess would mostly hit.
    few_answers = len(last.dice) == 2 or last.action == Attempt.Action.CANNOT
    if hasty > (0 if few_answers else 1) or len(wrong) > MOST_WRONG_TRIES:
        return Effort.GUESSED
    tried = any(took >= HASTY and attempt.hints < Rung.WHOLE_WAY for attempt, took in wrong)
    if last.correct and last.hints < (Rung.WHOLE_WAY if tried else Rung.FIRST_STEP):
        return Effort.SOLVED
    if tried or sum((took for _, took in timed), timedelta()) >= LONG_THOUGHT:
        return Effort.TRIED
    return Effort.SKIPPED


def _is_wrong_answer(attempt: Attempt) -> bool:
    answered = attempt.action != Attempt.Action.GIVE_UP
    return answered and not attempt.correct and attempt.problem not in FREE_PROBLEMS
