"""Which values a set of numbers can make, using each of them exactly once.

Up to four numbers, every value is listed. Beyond that the search works backwards from the target:
it splits the numbers in two, and asks what the larger part would have to make.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import gcd, prod
from typing import Generic, TypeVar

from games.arithmetic.calculation import Operation, Operations, Value
from games.arithmetic.store import Store

Numbers = tuple[int, ...]  # always sorted
Ratio = tuple[int, int]  # in lowest terms; several times faster than Fraction
V = TypeVar("V", int, Ratio)

LISTED = 4
_CALL = 40  # the work of looking at one split, whatever its size


@lru_cache(maxsize=512)
def selections(numbers: Numbers, size: int) -> tuple[Numbers, ...]:
    return tuple(dict.fromkeys(combinations(numbers, size)))


@lru_cache(maxsize=512)
def splits(numbers: Numbers) -> tuple[tuple[Numbers, Numbers], ...]:
    """Each way to cut the numbers in two, the smaller part first."""
    found: list[tuple[Numbers, Numbers]] = []
    for size in range(1, len(numbers) // 2 + 1):
        # Combinations come in order, so their complements come in the opposite order.
        rests = reversed(list(combinations(numbers, len(numbers) - size)))
        pairs = zip(combinations(numbers, size), rests, strict=True)
        found += (pair for pair in pairs if 2 * size < len(numbers) or pair[0] <= pair[1])
    return tuple(dict.fromkeys(found))


class Reach(ABC, Generic[V]):
    _BYTES: int  # of one listed value
    _WORK: int  # of one calculation
    _WORTH_LISTING: int  # for this many numbers, listing all beats searching for each target

    def __init__(self, operations: Operations, store: Store) -> None:
        self._add, self._subtract, self._multiply, self._divide = (
            operation in operations for operation in Operation
        )
        self._store = store
        self._zero: V = self._encode(0)
        self._listed: dict[Numbers, frozenset[V]] = store.table()

    def values(self, numbers: Numbers) -> frozenset[V]:
        values = self._listed.get(numbers)
        if values is None:
            found: set[V] = {self._encode(numbers[0])} if len(numbers) == 1 else set()
            for small, large in splits(numbers):
                these, those = self.values(small), self.values(large)
                self._store.work += _CALL + len(these) * len(those) * 4 * self._WORK
                found.update(self._results(these, those))
            values = frozenset(found)
            size = 200 + sys.getsizeof(values) + len(values) * self._BYTES
            self._store.keep(self._listed, numbers, values, size)
        return values

    def makes(self, numbers: Numbers, target: Value) -> bool:
        return self._makes(numbers, self._encode(target))

    def making(self, roll: Numbers, size: int, target: Value) -> Iterator[Numbers]:
        """The selections of this size that make the target."""
        wanted, chosen = self._encode(target), selections(roll, size)
        self._store.work += _CALL + 4 * len(chosen)
        for numbers in chosen:
            listed = self._listed.get(numbers)
            if self._makes(numbers, wanted) if listed is None else wanted in listed:
                yield numbers

    def fewest(
        self, roll: Numbers, target: Value, most: int | None = None, least: int = 1
    ) -> int | None:
        for size in range(least, (len(roll) if most is None else most) + 1):
            if any(self.making(roll, size, target)):
                return size
        return None

    def operands(
        self, numbers: Numbers, target: Value
    ) -> Iterator[tuple[Numbers, Value, Numbers, Value]]:
        """Two parts with a value of each, wherever one more step gives the target."""
        wanted = self._encode(target)
        for small, large in splits(numbers):
            listed = self.values(large) if len(large) <= LISTED else None
            for value in sorted(self.values(small)):
                partners = self._needed((value,), wanted, large)
                if listed is not None:
                    made = sorted(listed.intersection(partners))
                else:
                    made = sorted({each for each in partners if self._makes(large, each)})
                for partner in made:
                    yield small, self._decode(value), large, self._decode(partner)

    def _makes(self, numbers: Numbers, target: V) -> bool:
        if len(numbers) <= self._WORTH_LISTING or numbers in self._listed:
            return target in self.values(numbers)
        if self._too_large(numbers, target):
            return False
        for small, large in splits(numbers):
            partners = self._needed(self.values(small), target, large)
            if len(large) <= LISTED:
                if not self.values(large).isdisjoint(partners):
                    return True
            elif any(self._makes(large, partner) for partner in partners):
                return True
        return False

    def _needed(self, values: Collection[V], target: V, others: Numbers) -> list[V]:
        """What the other numbers could make to reach the target together with one of `values`."""
        self._store.work += _CALL + len(values) * 4 * self._WORK
        partners = self._partners(values, target)
        zero = self._zero
        if target == zero and zero in values and (self._multiply or self._divide):
            # 0 × anything, and 0 ÷ anything but 0.
            partners += (each for each in self.values(others) if self._multiply or each != zero)
        return partners

    def _too_large(self, numbers: Numbers, target: V) -> bool:
        return False

    @abstractmethod
    def _encode(self, value: Value) -> V: ...

    @abstractmethod
    def _decode(self, value: V) -> Value: ...

    @abstractmethod
    def _results(self, these: Collection[V], those: Collection[V]) -> list[V]:
        """All that one step makes of one of these and one of those, in either order."""

    @abstractmethod
    def _partners(self, values: Collection[V], target: V) -> list[V]:
        """The inverse of `_results`, apart from 0 × anything and 0 ÷ anything."""


class WholeReach(Reach[int]):
    """Every step has a whole result of 0 or more."""

    _BYTES = 16  # most are small ints, which Python shares
    _WORK = 1
    _WORTH_LISTING = LISTED

    def ceiling(self, numbers: Numbers) -> int:
        """No selection of these numbers makes more than this."""
        if self._multiply:
            return prod(max(number, 2) for number in numbers)
        return sum(numbers) if self._add else numbers[-1]

    def _too_large(self, numbers: Numbers, target: int) -> bool:
        return target > self.ceiling(numbers)

    def _encode(self, value: Value) -> int:
        return int(value)

    def _decode(self, value: int) -> Value:
        return value

    def _results(self, these: Collection[int], those: Collection[int]) -> list[int]:
        found = []
        if self._add:
            found += [a + b for a in these for b in those]
        if self._subtract:
            found += [abs(a - b) for a in these for b in those]
        if self._multiply:
            found += [a * b for a in these for b in those]
        if self._divide:
            found += [b // a for a in these if a for b in those if not b % a]
            found += [a // b for a in these for b in those if b and not a % b]
        return found

    def _partners(self, values: Collection[int], target: int) -> list[int]:
        found = []
        for a in values:
            if self._add and a <= target:
                found.append(target - a)
            if self._subtract:
                found.append(target + a)
                if a >= target:
                    found.append(a - target)
            if a and self._multiply and not target % a:
                found.append(target // a)
            if a and self._divide:
                found.append(target * a)
                if target and not a % target:
                    found.append(a // target)
        return found


class ExactReach(Reach[Ratio]):
    """Steps may be fractional or negative."""

    _BYTES = 112
    _WORK = 7
    _WORTH_LISTING = LISTED - 1

    def _encode(self, value: Value) -> Ratio:
        return value.numerator, value.denominator

    def _decode(self, value: Ratio) -> Value:
        return value[0] if value[1] == 1 else Fraction(*value)

    def _results(self, these: Collection[Ratio], those: Collection[Ratio]) -> list[Ratio]:
        found = []
        for a, b in these:
            for c, d in those:
                ad, cb, bd = a * d, c * b, b * d
                if self._add:
                    found.append((ad + cb, bd))
                if self._subtract:
                    found += (ad - cb, bd), (cb - ad, bd)
                if self._multiply:
                    found.append((a * c, bd))
                if self._divide:
                    found += (ad, cb), (cb, ad)
        return _reduced(found)

    def _partners(self, values: Collection[Ratio], target: Ratio) -> list[Ratio]:
        found = []
        c, d = target
        for a, b in values:
            ad, cb, bd = a * d, c * b, b * d
            if self._add:
                found.append((cb - ad, bd))
            if self._subtract:
                found += (cb + ad, bd), (ad - cb, bd)
            if a and self._multiply:
                found.append((cb, ad))
            if a and self._divide:
                found += (a * c, bd), (ad, cb)
        return _reduced(found)


def _reduced(ratios: list[Ratio]) -> list[Ratio]:
    """In lowest terms with the sign on top, and without divisions by zero."""
    return [
        (top // (common := gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)), bottom // common)
        for top, bottom in ratios
        if bottom
    ]
