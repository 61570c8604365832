"""What a way from easier facts is: steps for the pupil, and the plan of a picture."""

from dataclasses import dataclass
from enum import StrEnum

from games.arithmetic.calculation import Operation, apply
from games.arithmetic.facts import Fact
from games.arithmetic.messages import Message

MOST_STEPS = 4


class Strategy(StrEnum):
    AT_ONCE = "at_once"  # nothing is easier, as with 7 + 1
    COUNT_ON = "count_on"
    DOUBLES = "doubles"
    NEAR_DOUBLES = "near_doubles"
    MAKE_TEN = "make_ten"
    ONES_FIRST = "ones_first"
    TENS_THEN_ONES = "tens_then_ones"
    ROUND_AND_ADJUST = "round_and_adjust"
    COUNT_BACK = "count_back"
    BACK_THROUGH_TEN = "back_through_ten"
    COUNT_UP = "count_up"
    DOUBLE = "double"
    DOUBLE_TWICE = "double_twice"
    HALF_OF_TEN_TIMES = "half_of_ten_times"
    GROUPS_LESS = "groups_less"
    GROUPS_MORE = "groups_more"
    SPLIT_AT_TEN = "split_at_ten"
    WITHOUT_ZEROS = "without_zeros"
    MISSING_FACTOR = "missing_factor"
    NO_WHOLE_RESULT = "no_whole_result"
    # Only for missions that teach these.
    THROUGH_ZERO = "through_zero"
    EQUAL_PARTS = "equal_parts"
    EQUAL_JUMPS = "equal_jumps"
    MOVE_DIGITS = "move_digits"


class Look(StrEnum):
    FIRST = "first"
    SECOND = "second"
    AWAY = "away"


class Shape(StrEnum):
    TEN_FRAMES = "ten_frames"
    NUMBER_LINE = "number_line"
    ARRAY = "array"
    AREA = "area"
    GROUPS = "groups"
    CUT_BARS = "cut_bars"
    PARTS_OF = "parts_of"
    PLACES = "places"


@dataclass(frozen=True)
class Portion:
    """Some counters, a jump (negative for back), or some rows or groups."""

    amount: int
    look: Look
    steps: tuple[int, ...]  # it is lit during these
    at: int = 0  # the first cell, in ten-frames
    worth: int | None = None  # the step whose result labels it
    hidden_until: int | None = None  # the step whose result is `amount`


@dataclass(frozen=True)
class Diagram:
    shape: Shape
    # The tens beside ten-frames, where a number line starts, or the size of a row or group.
    base: int
    parts: tuple[Portion, ...]
    total: int | None = None  # what is shared out, in a division


@dataclass(frozen=True)
class Task:
    """One step, which the pupil works out."""

    fact: Fact
    words: Message
    as_gap: bool = False  # 50 − 48 is put as 48 + ▢ = 50, and 8 ÷ 4 as ▢ × 4 = 8
    counted_as: Fact | None = None  # has the same result, and is easier to count

    @property
    def result(self) -> int:
        return int(apply(self.fact.left, self.fact.operation, self.fact.right) or 0)


@dataclass(frozen=True)
class WorkedWay:
    strategy: Strategy
    tasks: tuple[Task, ...]
    picture: Diagram | None
    # Why there is no whole result. Only then may there be no tasks.
    obstacle: Message | None = None


def plus(left: int, right: int) -> Fact:
    return Fact(left, Operation.ADD, right)


def minus(left: int, right: int) -> Fact:
    return Fact(left, Operation.SUBTRACT, right)


def times(left: int, right: int) -> Fact:
    return Fact(left, Operation.MULTIPLY, right)


def over(left: int, right: int) -> Fact:
    return Fact(left, Operation.DIVIDE, right)


def places(number: int) -> list[int]:
    """305 is 300 and 5."""
    digits = reversed(list(enumerate(reversed(str(number)))))
    return [int(digit) * 10**place for place, digit in digits if digit != "0"]


def unit_of(number: int) -> int:
    """The place of the last digit that is not 0: 10 for 340."""
    return int(10 ** (len(str(number)) - len(str(number).rstrip("0")))) if number else 1
