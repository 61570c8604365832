"""What a calculation is: exact numbers, four operations, and a tree of steps."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from games.arithmetic.characters import plain

Value = int | Fraction


class Operation(StrEnum):
    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "*"
    DIVIDE = "/"

    @property
    def goes_first(self) -> bool:
        return self in "*/"

    @property
    def commutes(self) -> bool:
        return self in "+*"


Operations = frozenset[Operation]
ALL: Operations = frozenset(Operation)
NONE: Operations = frozenset()

_ARITHMETIC: dict[Operation, Callable[[Value, Value], Value]] = dict(
    zip(Operation, (operator.add, operator.sub, operator.mul, Fraction), strict=True)
)


@lru_cache(maxsize=64)
def read_operations(text: str) -> Operations:
    """Read "+-", "×, ÷" or any other spelling. No sign at all is the empty set."""
    signs = set(plain(text)) - set(" ,;")
    if not signs <= ALL:
        raise ValueError(f"operations must be some of + - * /, not {text!r}")
    return frozenset(map(Operation, signs))


_IN_ORDER = tuple(Operation)


def in_order(operations: Operations) -> list[Operation]:
    return [operation for operation in _IN_ORDER if operation in operations]


def spell(operations: Operations) -> str:
    return "".join(in_order(operations))


@dataclass(frozen=True, slots=True)
class Step:
    left: Value
    operation: Operation
    right: Value
    result: Value


@dataclass(frozen=True, slots=True)
class Number:
    value: Value


@dataclass(frozen=True, slots=True)
class Combination:
    left: Calculation
    operation: Operation
    right: Calculation


Calculation = Number | Combination


def tidy(number: Fraction) -> Value:
    """Whole numbers are always ints, so that they print and serialise as such."""
    return number.numerator if number.denominator == 1 else number


def is_whole(number: Value) -> bool:
    """Whole and 0 or more: the only numbers that we show to children."""
    return number.denominator == 1 and number >= 0


def apply(left: Value | None, operation: Operation, right: Value | None) -> Value | None:
    """The exact result. None stands for a division by zero, here or earlier."""
    if left is None or right is None:
        return None
    if operation == "/" and right == 0:
        return None
    result = _ARITHMETIC[operation](left, right)
    return result if isinstance(result, int) else tidy(result)


def value_of(calculation: Calculation) -> Value | None:
    if isinstance(calculation, Number):
        return calculation.value
    return apply(value_of(calculation.left), calculation.operation, value_of(calculation.right))


def numbers_of(calculation: Calculation) -> tuple[Value, ...]:
    if isinstance(calculation, Number):
        return (calculation.value,)
    return numbers_of(calculation.left) + numbers_of(calculation.right)


def operations_of(calculation: Calculation) -> Operations:
    """Every operation that appears, idle or not."""
    if isinstance(calculation, Number):
        return NONE
    below = operations_of(calculation.left) | operations_of(calculation.right)
    return below | {calculation.operation}


def steps_of(calculation: Calculation) -> tuple[Step, ...]:
    """The steps in working order, as far as they have a result."""
    steps: list[Step] = []
    _work_out(calculation, steps)
    return tuple(steps)


def _work_out(calculation: Calculation, steps: list[Step]) -> Value | None:
    if isinstance(calculation, Number):
        return calculation.value
    left, right = _work_out(calculation.left, steps), _work_out(calculation.right, steps)
    result = apply(left, calculation.operation, right)
    if left is not None and right is not None and result is not None:
        steps.append(Step(left, calculation.operation, right, result))
    return result


def is_idle(left: Value | None, operation: Operation, right: Value | None) -> bool:
    neutral = 1 if operation.goes_first else 0
    return right == neutral or (left == neutral and operation.commutes)


def work_done(
    left: Value | None,
    operation: Operation,
    right: Value | None,
    in_left: Operations,
    in_right: Operations,
) -> Operations:
    """The operations that earn credit in a step, given those that did in its two sides.

    An idle step passes on the credit of the side that it leaves unchanged. The side that only
    made the 1 or the 0 earns nothing, or 7 × (3 ÷ 3) would satisfy "use ÷".
    """
    if not is_idle(left, operation, right):
        return in_left | in_right | {operation}
    result = apply(left, operation, right)
    return (in_left if left == result else NONE) | (in_right if right == result else NONE)
