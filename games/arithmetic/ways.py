"""The ways in which a set of numbers makes a target, using each of them exactly once."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from games.arithmetic.calculation import (
    NONE,
    Calculation,
    Combination,
    Number,
    Operation,
    Operations,
    Step,
    Value,
    is_idle,
    numbers_of,
    steps_of,
    work_done,
)
from games.arithmetic.printer import brackets_left, brackets_right
from games.arithmetic.reach import ExactReach, Numbers, WholeReach
from games.arithmetic.store import Store

# What makes a way hard. Each tier outweighs everything below it.
_IDLE = 10**9
_FRACTION = 10**7
_NEGATIVE = 10**5
_REGROUPED = 10**4  # a + (b − c) can always be written a + b − c
_EFFORT = dict(zip(Operation, (10, 12, 18, 24), strict=True))
_BRACKET = 4
_LARGE = 1000

_STEP_WORK = 120
_IN_ORDER = tuple(Operation)


@dataclass(frozen=True)
class Solution:
    calculation: Calculation
    dice: tuple[int, ...]
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Way:
    cost: int
    calculation: Calculation

    @property
    def has_idle_step(self) -> bool:
        return self.cost >= _IDLE

    @cached_property
    def solution(self) -> Solution:
        dice = tuple(map(int, numbers_of(self.calculation)))
        return Solution(self.calculation, dice, steps_of(self.calculation))


class _LastStep(NamedTuple):
    left_numbers: Numbers
    left: Value
    operation: Operation
    right_numbers: Numbers
    right: Value


class Ways:
    """Its methods take numbers that are known to make the target."""

    def __init__(self, operations: Operations, store: Store, *, fractions: bool = False) -> None:
        self.reach = (ExactReach if fractions else WholeReach)(operations, store)
        self._operations = operations
        self._store = store
        self._simplest: dict[tuple[Numbers, Value, Operation | None], list[Way]] = store.table()
        self._every: dict[tuple[Numbers, Value], list[Way]] = store.table()
        self._working: dict[tuple[Numbers, Value], Operations] = store.table()

    def simplest(self, numbers: Numbers, target: Value, must_use: Operation | None) -> list[Way]:
        """A list of one, or of none if `must_use` does work in no way."""
        key = numbers, target, must_use
        best = self._simplest.get(key)
        if best is None:
            best = sorted(self._candidates(*key), key=lambda way: way.cost)[:1]
            self._store.keep(self._simplest, key, best, 1000)
        return best

    def working(self, numbers: Numbers, target: Value) -> Operations:
        """The operations that do work in at least one way."""
        found = self._working.get((numbers, target))
        if found is None:
            found = NONE
            for step in self._last_steps(numbers, target):
                in_left = self.working(step.left_numbers, step.left)
                in_right = self.working(step.right_numbers, step.right)
                found |= work_done(step.left, step.operation, step.right, in_left, in_right)
                if len(found) == len(self._operations):
                    break
            self._store.keep(self._working, (numbers, target), found, 450)
        return found

    def without_idling(self, numbers: Numbers, target: Value) -> bool:
        return len(numbers) == 1 or any(
            not is_idle(step.left, step.operation, step.right)
            and self.without_idling(step.left_numbers, step.left)
            and self.without_idling(step.right_numbers, step.right)
            for step in self._last_steps(numbers, target)
        )

    def every(self, numbers: Numbers, target: Value) -> list[Way]:
        """But for those that merely regroup another."""
        found = self._every.get((numbers, target))
        if found is None:
            found = [Way(0, Number(target))] if len(numbers) == 1 else []
            found += (
                _joined(left, step, right, target)
                for step in self._last_steps(numbers, target)
                for right in self.every(step.right_numbers, step.right)
                if not _regroups(step.operation, right.calculation)
                for left in self.every(step.left_numbers, step.left)
            )
            self._store.keep(self._every, (numbers, target), found, 300 + 250 * len(found))
        return found

    def _candidates(
        self, numbers: Numbers, target: Value, must_use: Operation | None
    ) -> Iterator[Way]:
        if len(numbers) == 1 and must_use is None:
            yield Way(0, Number(target))
        for step in self._last_steps(numbers, target):
            for in_left, in_right in _demands(step, target, must_use):
                for left in self.simplest(step.left_numbers, step.left, in_left):
                    for right in self.simplest(step.right_numbers, step.right, in_right):
                        yield _joined(left, step, right, target)

    def _last_steps(self, numbers: Numbers, target: Value) -> Iterator[_LastStep]:
        for small, a, large, b in self.reach.operands(numbers, target):
            self._store.work += _STEP_WORK
            # Among equally simple ways the first wins: the longer part, or larger number, leads.
            orders = [(large, b, small, a), (small, a, large, b)]
            if len(small) == len(large) and a > b:
                orders.reverse()
            for left_numbers, left, right_numbers, right in orders:
                gives = (
                    left + right == target,
                    left - right == target,
                    left * right == target,
                    right != 0 and target * right == left,  # spares making a Fraction
                )
                for operation in compress(_IN_ORDER, gives):
                    if operation in self._operations:
                        yield _LastStep(left_numbers, left, operation, right_numbers, right)


def _demands(
    step: _LastStep, result: Value, must_use: Operation | None
) -> list[tuple[Operation | None, Operation | None]]:
    """What the two sides could be asked to use, so that `must_use` does work in the whole."""
    if must_use is None:
        return [(None, None)]
    idle = is_idle(step.left, step.operation, step.right)
    if step.operation is must_use and not idle:
        return [(None, None)]
    sides = [(step.left, (must_use, None)), (step.right, (None, must_use))]
    return [demand for value, demand in sides if not idle or value == result]


def _regroups(operation: Operation, right: Calculation) -> bool:
    return (
        operation.commutes
        and isinstance(right, Combination)
        and right.operation.goes_first == operation.goes_first
    )


def _joined(left: Way, step: _LastStep, right: Way, result: Value) -> Way:
    whole = Combination(left.calculation, step.operation, right.calculation)
    return Way(left.cost + right.cost + _cost(step, result, whole), whole)


def _cost(step: _LastStep, result: Value, whole: Combination) -> int:
    cost = _EFFORT[step.operation] + min(abs(result.numerator) // 3, _LARGE)
    cost += _BRACKET * (brackets_left(whole) + brackets_right(whole))
    if _regroups(step.operation, whole.right):
        cost += _REGROUPED
    if result < 0:
        cost += _NEGATIVE
    if result.denominator != 1:
        cost += _FRACTION
    if is_idle(step.left, step.operation, step.right):
        cost += _IDLE
    return cost
