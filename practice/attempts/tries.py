"""An attempt without the database, and what it shows of the pupil's own arithmetic."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from games.arithmetic.calculation import Operation, Step, tidy
from games.arithmetic.characters import plain
from games.arithmetic.checker import Problem
from practice.exercises.catalogue import KINDS
from practice.models import Attempt

# From this hint on the page has named a step, so the step is not the pupil's own.
STEP_SHOWN = 3
# Such as "74" for the dice 7 and 4. The reply tells the pupil nothing about a result.
TYPING_SLIPS = (Problem.UNREADABLE, Problem.TOO_LONG, Problem.DIE_NOT_ROLLED)
_WRONG_WAYS = (Problem.WRONG_VALUE, Problem.NEEDS_BRACKETS)
_STEP_WITH_RESULT = re.compile(r"(?<![-+*/\d])(\d+)([-+*/])(\d+)\)?=(\d+)(?![-+*/\d])")

# Left, operation, right and result, as text.
StoredStep = Sequence[str]


class Try(NamedTuple):
    """The fields of an Attempt that are counted."""

    fewest: int | None
    invited: str
    needed: str
    action: str
    answer: str
    hints: int
    correct: bool
    problem: str = ""
    dice_used: int = 0
    steps: Sequence[StoredStep] = ()
    slips: Sequence[StoredStep] = ()
    used: str = ""
    slipped: str = ""
    kind: str = "crack"
    dice: Sequence[int] = ()
    code: int = 0
    fact: str = ""
    helped: Sequence[str] = ()


class Judged(Protocol):
    """An Attempt, a Try, or any other record with these of their fields."""

    @property
    def kind(self) -> str: ...
    @property
    def problem(self) -> str: ...
    @property
    def slipped(self) -> str: ...


def read_step(stored: StoredStep) -> Step:
    left, sign, right, result = stored
    return Step(
        tidy(Fraction(left)), Operation(sign), tidy(Fraction(right)), tidy(Fraction(result))
    )


def is_roll(one: Judged) -> bool:
    return KINDS[one.kind].is_roll


def ends_question(one: Try | Attempt) -> bool:
    return one.correct or one.action != Attempt.Action.CALCULATION


def is_free(one: Judged) -> bool:
    """A typing slip, or true steps at a roll that do not reach the code."""
    explores = one.problem == Problem.WRONG_VALUE and not one.slipped and is_roll(one)
    return explores or one.problem in TYPING_SLIPS


def is_wrong_try(one: Try | Attempt) -> bool:
    return not (ends_question(one) or is_free(one))


def is_flawless(tries: Sequence[Try | Attempt]) -> bool:
    """Right at the first try that counts, with no hint and no help."""
    last = tries[-1]
    return last.correct and not (last.hints or last.helped or any(map(is_wrong_try, tries)))


def gave_results(one: Try) -> bool:
    """A bare line that misses the code is a wrong way, and says nothing about its arithmetic."""
    if one.correct:
        return True
    if one.problem in _WRONG_WAYS or one.problem in TYPING_SLIPS:
        return False
    return bool(one.slips or one.slipped) and (not is_roll(one) or "=" in plain(one.answer))


def recalled(one: Try, earlier: Sequence[Try]) -> list[StoredStep]:
    """The true steps whose result the pupil gave alone, and could not read off the screen."""
    if one.hints or not gave_results(one):
        return []
    if not is_roll(one) and (one.helped or any(map(is_wrong_try, earlier))):
        return []
    unseen = [step for step in KINDS[one.kind].unseen(one.code, one.steps) if step not in one.slips]
    if not unseen:
        return []
    typed = plain(one.answer).replace(" ", "")
    if typed.isdecimal():
        # The number asked for is one of the question's numbers. In 49 ÷ 7 it is two of them.
        on_screen = [*one.dice, one.code].count(int(typed)) > 1
        return unseen if one.correct and not on_screen else []
    # In a line without results it is the checker that works out the steps.
    written = _STEP_WITH_RESULT.findall(typed)
    helped = {*one.helped, *("".join(step[:3]) for other in earlier for step in other.slips)}
    return [
        [left, sign, right, result]
        for left, sign, right, result in unseen
        if (left, sign, right, result) in written
        and int(result) not in one.dice
        and helped.isdisjoint((left + sign + right, right + sign + left))
    ]
