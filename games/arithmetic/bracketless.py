"""Which codes a roll cracks in one line without brackets: sums of products."""

from math import lcm

from games.arithmetic.calculation import Operation, Operations
from games.arithmetic.reach import Numbers, selections, splits
from games.arithmetic.recipes import FACES, HIGHEST_CODE, USUAL_HIGHEST
from games.arithmetic.store import Store

# Values are kept as multiples of 1 / _UNIT. Five dice can divide it, so they stay exact ints.
_UNIT: int = lcm(*range(1, max(FACES) + 1)) ** 5
_CODES = {code * _UNIT: code for code in range(1, HIGHEST_CODE + 1)}


class Bracketless:
    """Fractions and negative steps count, because the checker accepts them."""

    def __init__(self, operations: Operations, store: Store, horizon: int = USUAL_HIGHEST) -> None:
        self._horizon = horizon
        self._signs = [s for s, op in ((1, "+"), (-1, "-")) if op in operations]
        self._operations = operations
        self._store = store
        self._lines: dict[Numbers, set[int]] = store.table()
        self._terms: dict[Numbers, set[int]] = store.table()

    def codes(self, roll: Numbers) -> int:
        """Bit n stands for code n."""
        found: set[int] = set()
        for size in range(1, len(roll) + 1):
            for numbers in selections(roll, size):
                found |= self._line_values(numbers) & _CODES.keys()
                self._store.work += USUAL_HIGHEST
        return sum(1 << _CODES[value] for value in found if value <= self._horizon * _UNIT)

    def _line_values(self, numbers: Numbers) -> set[int]:
        values = self._lines.get(numbers)
        if values is None:
            values = set(self._term_values(numbers))
            for small, large in splits(numbers):
                for start, end in ((small, large), (large, small)):
                    lines, terms = self._line_values(start), self._term_values(end)
                    values |= {a + sign * b for sign in self._signs for a in lines for b in terms}
                    self._store.work += 40 + 6 * len(lines) * len(terms)
            self._store.keep(self._lines, numbers, values, 300 + 100 * len(values))
        return values

    def _term_values(self, numbers: Numbers) -> set[int]:
        values = self._terms.get(numbers)
        if values is None:
            values = {numbers[0] * _UNIT} if len(numbers) == 1 else set()
            for position, last in enumerate(numbers if len(numbers) > 1 else ()):
                before = self._term_values(numbers[:position] + numbers[position + 1 :])
                if Operation.MULTIPLY in self._operations:
                    values |= {value * last for value in before}
                if Operation.DIVIDE in self._operations:
                    values |= {value // last for value in before}
            self._store.keep(self._terms, numbers, values, 300 + 100 * len(values))
        return values
