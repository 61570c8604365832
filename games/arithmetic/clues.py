"""The things a hint can say, and the way of thinking that fits a way. Words are chosen later."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import permutations

from games.arithmetic.calculation import (
    Calculation,
    Combination,
    Number,
    Operation,
    Step,
    apply,
    in_order,
    is_idle,
    is_whole,
    value_of,
)
from games.arithmetic.onward import Search
from games.arithmetic.printer import show
from games.arithmetic.solver import shared


class Idea(StrEnum):
    # About the pupil's own work.
    LEADS_ON = auto()
    NEEDS_BRACKETS = auto()
    NOT_NEEDED = auto()
    DEAD_END = auto()
    DETOUR = auto()
    OTHER_LINE = auto()
    OTHER_STEP = auto()
    GOOD_STEP = auto()
    DONE = auto()
    USE_BOTH = auto()
    # Ways of thinking.
    LOOK_FIRST = auto()
    MORE = auto()
    LESS = auto()
    HOW_MANY_MORE = auto()
    APART = auto()
    TIMES_TABLE = auto()
    TIMES_AS_BIG = auto()
    NEAR_BELOW = auto()
    NEAR_ABOVE = auto()
    SMALL_GAP = auto()
    BACKWARDS = auto()
    BACKWARDS_BOTH = auto()
    USE_UP = auto()
    WHAT_IS_MISSING = auto()
    GO_BELOW_ZERO = auto()
    MAKE_A_FRACTION = auto()
    # Ways of thinking that hold whether or not there is a way.
    ODD_OR_EVEN = auto()
    BIGGEST = auto()
    IN_PAIRS = auto()
    KEEP_FOR_LAST = auto()
    TRY_STEP = auto()
    # Pointing and showing.
    USE = auto()
    ONE_OF_TWO = auto()
    START_WITH = auto()
    NEXT_NUMBER = auto()
    STEP = auto()
    LINE_GOES_ON = auto()
    WAY = auto()
    NO_WAY = auto()
    TOO_SMALL = auto()
    ALL_EVEN = auto()


@dataclass(frozen=True)
class Clue:
    idea: Idea
    have: tuple[int, ...] = ()  # numbers on the pad
    make: tuple[int, ...] = ()  # numbers to aim for
    written: tuple[str, ...] = ()  # calculations, with × and ÷


def question(step: Step) -> str:
    """A step without its result, which is the pupil's to work out."""
    return show(Combination(Number(step.left), step.operation, Number(step.right)))


# Within this, and within a third of the code, a number is near it.
_WIDEST_GAP = 12
_FOR_A_PAIR = {
    Operation.ADD: Idea.HOW_MANY_MORE,
    Operation.SUBTRACT: Idea.APART,
    Operation.MULTIPLY: Idea.TIMES_TABLE,
    Operation.DIVIDE: Idea.TIMES_AS_BIG,
}


def thinking(way: Calculation, code: int, *, spare: bool) -> Clue:
    """How someone could have found this way. `spare`: it leaves numbers on the pad."""
    if isinstance(way, Number):
        return Clue(Idea.LOOK_FIRST, have=(code,))
    left, right = int(value_of(way.left) or 0), int(value_of(way.right) or 0)
    last = (question(Step(left, way.operation, right, code)),)
    sides = ((way.left, left), (way.right, right))
    have = tuple(value for side, value in sides if isinstance(side, Number))
    make = tuple(value for side, value in sides if not isinstance(side, Number))
    if not make:
        return Clue(_FOR_A_PAIR[way.operation]) if spare else _bigger_or_smaller(have, code)
    if is_idle(left, way.operation, right):
        return Clue(Idea.USE_UP, written=last)
    near, gap = max(left, right), min(left, right)
    if not way.operation.goes_first and gap <= min(code / 3, _WIDEST_GAP):
        if near in have:
            return Clue(Idea.SMALL_GAP, have=have)
        return Clue(Idea.NEAR_ABOVE if near > code else Idea.NEAR_BELOW)
    return Clue(Idea.BACKWARDS if have else Idea.BACKWARDS_BOTH, have, make, last)


def _bigger_or_smaller(pair: tuple[int, ...], code: int) -> Clue:
    if code == max(pair):
        return Clue(Idea.IN_PAIRS)
    return Clue(Idea.MORE if code > max(pair) else Idea.LESS, have=(max(pair),))


def no_way(search: Search) -> Clue:
    """With the reason, where a child could check it."""
    if search.code > shared.whole_reach(search.operations).ceiling(tuple(sorted(search.dice))):
        return Clue(Idea.TOO_SMALL)
    if _stays_even(search) and not any(die % 2 for die in search.dice):
        return Clue(Idea.ALL_EVEN)
    return Clue(Idea.NO_WAY)


def _stays_even(search: Search) -> bool:
    return search.code % 2 == 1 and Operation.DIVIDE not in search.operations


def for_deciding(search: Search, pad: Sequence[int]) -> tuple[Clue, Clue | None, Clue | None]:
    """Three rungs that cannot tell whether there is a way, because none asks the solver."""
    code, signs = search.code, in_order(search.operations)
    if _stays_even(search):
        think = Clue(Idea.ODD_OR_EVEN)
    else:
        grows = Operation.ADD in signs or Operation.MULTIPLY in signs
        think = Clue(Idea.BIGGEST if grows and code > 12 else Idea.IN_PAIRS)
    kept = (
        Clue(Idea.KEEP_FOR_LAST, have=(number,), make=partners)
        for number in sorted(pad, reverse=True)
        if (partners := _partners(number, code, signs))
    )
    steps = [
        Step(left, sign, right, result)
        for left, right in permutations(sorted(pad, reverse=True), 2)
        for sign in signs
        if (result := apply(left, sign, right)) is not None and is_whole(result)
    ]
    tried = None
    if steps:
        near = min(steps, key=lambda step: abs(int(step.result) - code))
        tried = Clue(Idea.TRY_STEP, (int(near.left), int(near.right)), (), (question(near),))
    return think, next(kept, None), tried


def _partners(number: int, code: int, signs: list[Operation]) -> tuple[int, ...]:
    """The three smallest numbers that make the code in one step with this one."""
    maybe = {abs(code - number), code + number, code * number, code // (number or 1)}
    fitting = (
        other
        for other in sorted(maybe - {0, code})
        if any(code in (apply(other, sign, number), apply(number, sign, other)) for sign in signs)
    )
    return tuple(fitting)[:3]
