"""Number facts such as 56 ÷ 7, and the times tables that they come from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from games.arithmetic.calculation import Operation, Operations, Value, apply, in_order, is_idle

HIGHEST_TILE = 144
TABLES = range(2, 13)
TIMES_AND_SHARE: Operations = frozenset({Operation.MULTIPLY, Operation.DIVIDE})


@dataclass(frozen=True, order=True)
class Fact:
    left: int
    operation: Operation
    right: int

    def __str__(self) -> str:
        return f"{self.left}{self.operation}{self.right}"

    @classmethod
    def read(cls, text: str) -> Self:
        """The inverse of str(): "56/7"."""
        if not (parts := re.fullmatch(r"([0-9]{1,3})([-+*/])([0-9]{1,3})", text)):
            raise ValueError(f"not a fact such as 56/7: {text!r}")
        return cls(int(parts[1]), Operation(parts[2]), int(parts[3]))

    @property
    def result(self) -> Value | None:
        return apply(self.left, self.operation, self.right)

    @property
    def fits_tiles(self) -> bool:
        """Its numbers are whole and from 1 to 144, and it does work, unlike 7 × 1."""
        return not is_idle(self.left, self.operation, self.right) and all(
            number in range(1, HIGHEST_TILE + 1) for number in (self.left, self.right, self.result)
        )


def table_facts(
    tables: Iterable[int], operations: Operations = TIMES_AND_SHARE
) -> tuple[Fact, ...]:
    """2 × 7 to 12 × 7 and 14 ÷ 7 to 84 ÷ 7 for the table of 7, as far as tiles go."""
    facts = (
        Fact(times if operation is Operation.MULTIPLY else times * table, operation, table)
        for table in sorted(set(tables))
        for operation in in_order(operations & TIMES_AND_SHARE)
        for times in TABLES
    )
    return tuple(fact for fact in facts if fact.fits_tiles)
