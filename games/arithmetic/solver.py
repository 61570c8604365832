"""Cracks codes: with the fewest dice, and then in the simplest way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from games.arithmetic.calculation import ALL, NONE, Operation, Operations
from games.arithmetic.glance import FEW, HIGHEST, Glance
from games.arithmetic.reach import Numbers, WholeReach
from games.arithmetic.store import Store
from games.arithmetic.ways import Solution, Way, Ways

__all__ = ["Solution", "Solver", "Survey", "fewest_dice", "forget", "solve", "survey"]

MOST_DICE = 6
_CACHE_BYTES = 12_000_000


@dataclass(frozen=True)
class Survey:
    """What a roll offered. All three sets are empty if it cannot be cracked."""

    fewest: int | None
    invited: Operations  # do work in some fewest-dice solution
    needed: Operations  # no solution does without them
    _find_allowed: Callable[[], Operations] = field(repr=False, compare=False)

    @cached_property
    def allowed(self) -> Operations:
        """Do work in some solution. That can take every die to find out, so it is put off."""
        return self._find_allowed()


class Solver:
    """All the searches that share one store."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._ways: dict[tuple[Operations, bool], Ways] = {}
        self._glances: dict[Operations, Glance] = {}

    def ways(self, operations: Operations, fractions: bool = False) -> Ways:
        key = operations, fractions
        return self._ways.get(key) or self._ways.setdefault(
            key, Ways(operations, self.store, fractions=fractions)
        )

    def whole_reach(self, operations: Operations) -> WholeReach:
        reach = self.ways(operations).reach
        assert isinstance(reach, WholeReach)
        return reach

    def glance(self, operations: Operations) -> Glance:
        return self._glances.get(operations) or self._glances.setdefault(
            operations, Glance(self.ways(operations), self.store)
        )

    def survey(self, roll: Numbers, code: int, operations: Operations) -> Survey:
        fewest = self.ways(operations).reach.fewest(roll, code)
        if fewest is None:
            return Survey(None, NONE, NONE, lambda: NONE)
        invited = self._working(roll, code, operations, [fewest])
        needed = frozenset(
            operation
            for operation in invited
            if self.ways(operations - {operation}).reach.fewest(roll, code) is None
        )
        sizes = range(fewest, len(roll) + 1)
        return Survey(fewest, invited, needed, lambda: self._working(roll, code, operations, sizes))

    def _working(
        self, roll: Numbers, code: int, operations: Operations, sizes: Sequence[int]
    ) -> Operations:
        ways, found = self.ways(operations), NONE
        for size in sizes:
            for numbers in ways.reach.making(roll, size, code):
                found |= ways.working(numbers, code)
                if found == operations:
                    return found
        return found


shared = Solver(Store(_CACHE_BYTES))


def solve(
    dice: Sequence[int],
    code: int,
    *,
    operations: Operations = ALL,
    all_dice: bool = False,
    fractions: bool = False,
    must_use: Operation | None = None,
) -> Solution | None:
    roll = as_roll(dice, code)
    if must_use is not None and must_use not in operations:
        return None
    least = max(len(roll), 1) if all_dice else 1
    if code <= HIGHEST and not (all_dice or fractions or must_use):
        if way := shared.glance(operations).simplest(roll, code):
            return way.solution
        least = FEW + 1
    ways = shared.ways(operations, fractions)
    for size in range(least, len(roll) + 1):
        best: Way | None = None
        for numbers in ways.reach.making(roll, size, code):
            for way in ways.simplest(numbers, code, must_use):
                if best is None or way.cost < best.cost:
                    best = way
        if best is not None:
            return best.solution
    return None


def fewest_dice(dice: Sequence[int], code: int, *, operations: Operations = ALL) -> int | None:
    roll = as_roll(dice, code)
    if code > HIGHEST:
        return shared.ways(operations).reach.fewest(roll, code)
    few = shared.glance(operations).fewest(roll, code)
    return few or shared.ways(operations).reach.fewest(roll, code, least=FEW + 1)


def survey(dice: Sequence[int], code: int, *, operations: Operations = ALL) -> Survey:
    return shared.survey(as_roll(dice, code), code, operations)


def forget() -> None:
    """Empty the cache, to measure from cold."""
    shared.store.clear()


def as_roll(dice: Sequence[int], code: int) -> Numbers:
    roll = tuple(sorted(dice))
    # Each further number multiplies the time by about thirty.
    if len(roll) > MOST_DICE or code < 0 or (roll and roll[0] < 0):
        raise ValueError(f"the solver takes up to {MOST_DICE} numbers, and nothing negative")
    return roll
