"""What a pupil needs help with: "28/4", a missing number as in "6*?=42", or a longer line."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from games.arithmetic import parser
from games.arithmetic.calculation import (
    Calculation,
    Combination,
    Number,
    Operation,
    Step,
    Value,
    is_whole,
    numbers_of,
    steps_of,
    value_of,
)
from games.arithmetic.characters import plain
from games.arithmetic.checker import MAX_LENGTH, Problem
from games.arithmetic.facts import Fact
from games.arithmetic.messages import Message
from games.working_out.way import minus, over, plus, times

MOST_NUMBERS = 6
LARGEST = 10**12  # six tiles of 100, multiplied

_GAP = re.compile(r"(\?|[0-9]{1,9})([-+*/])(\?|[0-9]{1,9})=([0-9]{1,9})")


@dataclass(frozen=True)
class Gap:
    """An equation with None for its missing number."""

    left: int | None
    operation: Operation
    right: int | None
    result: int

    def filled(self, number: int) -> Combination:
        left, right = (number if side is None else side for side in (self.left, self.right))
        return Combination(Number(left), self.operation, Number(right))

    def inverse(self) -> Fact:
        given = self.left or self.right or 0
        if self.operation.commutes:
            return (minus if self.operation is Operation.ADD else over)(self.result, given)
        if self.left is None:
            return (plus if self.operation is Operation.SUBTRACT else times)(self.result, given)
        return Fact(given, self.operation, self.result)


@dataclass(frozen=True)
class Asked:
    calculation: Calculation  # its value is the answer
    facts: tuple[Fact, ...]  # its steps, in working order
    gap: Gap | None = None

    @property
    def fact(self) -> Fact:
        return self.facts[-1]


def asked(subject: str | Fact | Step | Calculation) -> Asked | None:
    """None for what is no calculation with whole numbers."""
    if isinstance(subject, str):
        return _read(subject)
    if isinstance(subject, Fact | Step):
        subject = Combination(Number(subject.left), subject.operation, Number(subject.right))
    numbers, steps = numbers_of(subject), steps_of(subject)
    if not isinstance(subject, Combination) or len(numbers) > MOST_NUMBERS:
        return None
    if len(numbers) > 2 and value_of(subject) is None:
        return None
    # Only a single step may fail to come out whole; its help then says why.
    interim = [step.result for step in steps] if len(numbers) > 2 else []
    if not all(is_whole(number) and number <= LARGEST for number in (*numbers, *interim)):
        return None
    if not interim:
        return Asked(subject, (Fact(int(numbers[0]), subject.operation, int(numbers[1])),))
    return Asked(subject, tuple(Fact(int(s.left), s.operation, int(s.right)) for s in steps))


def first_asked(*subjects: str | Fact | None) -> Asked | None:
    return next(filter(None, (asked(subject) for subject in subjects if subject)), None)


class Judged(Protocol):
    @property
    def problem(self) -> Problem | None: ...
    @property
    def message(self) -> Message | None: ...
    @property
    def slips(self) -> tuple[Step, ...]: ...


def slip_in(judged: Judged) -> tuple[Asked | None, Value | None]:
    """The calculation that was worked out wrongly, and what the pupil said that it makes."""
    if judged.problem not in (Problem.WRONG_STEP, Problem.WRONG_VALUE):
        return None, None
    if judged.slips:
        return asked(judged.slips[0]), judged.slips[0].result
    # A false line of several steps is no slip of one fact, so only its message names it.
    named = dict(judged.message.params) if judged.message else {}
    line, said = named.get("calculation"), named.get("number")
    if not isinstance(line, Combination):
        return None, None
    return asked(line), said if isinstance(said, int | Fraction) else None


def _read(text: str) -> Asked | None:
    text = plain(text[: MAX_LENGTH + 1]).replace("▢", "?")
    if (parts := _GAP.fullmatch(text.replace(" ", ""))) and text.count("?") == 1:
        left, right = (None if side == "?" else int(side) for side in (parts[1], parts[3]))
        gap = Gap(left, Operation(parts[2]), right, int(parts[4]))
        inverse = asked(gap.inverse())
        return inverse and Asked(inverse.calculation, inverse.facts, gap)
    try:
        return asked(parser.sides(text)[0].calculation) if len(text) <= MAX_LENGTH else None
    except parser.Unreadable:
        return None
