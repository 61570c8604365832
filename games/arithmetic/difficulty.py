"""How hard a code is to crack, from a model of a person searching.

The person picks some dice, a way to group them and a sign for each step, all at random, and is
less likely to follow a step through the more effort it takes. The difficulty grows with the
logarithm of the number of tries that they would need.

The weights are fitted (bench/difficulty.py) to the solve rates of the 24 game that 4nums.com
collected, as published in princeton-nlp/tree-of-thought-llm (MIT, © 2023 Shunyu Yao).
"""

import math
import operator
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.arithmetic.calculation import ALL, Operation, Operations, Step, Value, is_idle, is_whole
from games.arithmetic.reach import ExactReach, Numbers, WholeReach, selections, splits
from games.arithmetic.solver import as_roll
from games.arithmetic.store import Store


class Traits(NamedTuple):
    """What makes a step an effort. 8 × 6 and 48 ÷ 6 both have the parts 6 and 8."""

    larger: float  # the size of the larger part
    smaller: float = 0  # the size of the smaller part
    table: float = 0  # how far up the times tables it is
    carry: float = 0  # it crosses a ten
    beyond: float = 0  # its result is a fraction, or below zero
    backwards: float = 0  # it is − or ÷


# `backwards` is set by hand: it makes no difference to the 24 game's players, but does to children.
WEIGHTS = Traits(larger=0.28, smaller=0.33, table=0.2, carry=0.27, beyond=2.0, backwards=0.15)
# These put the estimate on the scale of the pupils' ratings.
_EASIEST, _SCALE = -3.0, 0.56
_CACHE_BYTES = 12_000_000

# Some numbers, and the value to make with all of them.
Goal = tuple[Numbers, Value]


def difficulty(
    dice: Sequence[int],
    code: int,
    *,
    operations: Operations = ALL,
    all_dice: bool = False,
    fractions: bool = False,
) -> float | None:
    """Higher is harder. None if the code cannot be cracked."""
    roll = as_roll(dice, code)
    chance = RollSearch(operations).chance(roll, code, all_dice=all_dice)
    if fractions:
        # A longer way in whole numbers may be easier than the shortest with a fraction.
        exact = RollSearch(operations, fractions=True)
        chance = max(chance, exact.chance(roll, code, all_dice=all_dice))
    return _EASIEST - _SCALE * math.log(chance) if chance else None


def effort(step: Step) -> float:
    return math.fsum(map(operator.mul, WEIGHTS, traits(step)))


def traits(step: Step) -> Traits:
    operation = step.operation
    other = step.left if operation.commutes else step.result
    low, high = sorted((math.fabs(step.right), math.fabs(other)))
    larger, beyond = math.log1p(high), not is_whole(step.result)
    cancels = step.left == step.right and not operation.commutes
    if not low or cancels or is_idle(step.left, operation, step.right):
        return Traits(larger, beyond=beyond)
    # Round numbers are worked without their zeros.
    table, carry = 0.0, False
    if operation.goes_first:
        low, high = sorted((_without_zeros(low), _without_zeros(high)))
        table = math.log1p(low * high)
    else:
        while low % 10 == high % 10 == 0:
            low, high = low // 10, high // 10
        carry = low % 10 + high % 10 > 10
    return Traits(larger, math.log1p(low), table, carry, beyond, not operation.commutes)


class RollSearch:
    """For one roll. It has its own store, so that nothing stays in a server's memory."""

    def __init__(self, operations: Operations, *, fractions: bool = False) -> None:
        self._operations = operations
        self._reach = (ExactReach if fractions else WholeReach)(operations, Store(_CACHE_BYTES))
        self._ease: dict[Goal, float] = {}

    def chance(self, roll: Numbers, code: int, *, all_dice: bool) -> float:
        """That one try with as many dice as it takes cracks the code."""
        for size in range(max(len(roll), 1) if all_dice else 1, len(roll) + 1):
            chosen = self._reach.making(roll, size, code)
            if ease := sum(self.ease((numbers, code)) for numbers in chosen):
                return ease / self.tries(roll, size)
        return 0

    def tries(self, roll: Numbers, size: int) -> int:
        """How many different calculations there are with so many of the dice."""
        signs: int = len(self._operations) ** (size - 1)
        return signs * sum(map(_groupings, selections(roll, size)))

    def ease(self, goal: Goal) -> float:
        """The ways to the goal, each counted by the chance that it is followed through."""
        if len(goal[0]) == 1:
            return 1
        if goal not in self._ease:
            self._ease[goal] = sum(
                math.exp(-effort(step)) * self.ease(one) * self.ease(other)
                for step, one, other in self.last_steps(goal)
            )
        return self._ease[goal]

    def last_steps(self, goal: Goal) -> Iterator[tuple[Step, Goal, Goal]]:
        """Each with the two goals that lead to it."""
        target = goal[1]
        for small, a, large, b in self._reach.operands(*goal):
            steps = [Step(a, Operation.ADD, b, target)] if a + b == target else []
            if a * b == target:
                steps.append(Step(a, Operation.MULTIPLY, b, target))
            for left, right in [(a, b)] if a == b else [(a, b), (b, a)]:
                if left - right == target:
                    steps.append(Step(left, Operation.SUBTRACT, right, target))
                if right and left == target * right:
                    steps.append(Step(left, Operation.DIVIDE, right, target))
            for step in steps:
                if step.operation in self._operations:
                    yield step, (small, a), (large, b)


@lru_cache(maxsize=128)
def _groupings(numbers: Numbers) -> int:
    """Equal dice leave fewer."""
    return sum(_groupings(small) * _groupings(large) for small, large in splits(numbers)) or 1


def _without_zeros(number: float) -> float:
    while number and number % 10 == 0:
        number //= 10
    return number
