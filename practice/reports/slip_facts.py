"""Calculations in which one kind of slip is likely, for the drill that treats it."""

from collections.abc import Iterator
from itertools import product

from games.arithmetic.calculation import Operation, Operations
from games.arithmetic.facts import Fact, table_facts
from games.working_out.mistakes import Mistake

_SMALL = range(2, 10)


def inviting(mistake: Mistake, operations: Operations) -> tuple[Fact, ...]:
    """`operations` are those that the pupils have met, with + and − among them."""
    match mistake:
        case Mistake.WRONG_OPERATION:
            # The same two numbers with each sign, so that only the sign tells them apart.
            pairs = [(n * times, n) for n, times in product(range(2, 7), (2, 3, 4, 5))]
            facts = [Fact(a, sign, b) for a, b in pairs if a <= 12 for sign in sorted(operations)]
        case Mistake.NEIGHBOUR_FACT:
            facts = list(table_facts(range(3, 10)))
        case Mistake.SMALLER_FROM_LARGER:
            facts = [Fact(a + b, Operation.SUBTRACT, b) for a, b in _pairs_that_carry()]
        case Mistake.LOST_CARRY:
            facts = [Fact(a, Operation.ADD, b) for a, b in _pairs_that_carry()]
        case Mistake.SWAPPED_DIGITS:
            sums = (Fact(a, Operation.ADD, b) for a, b in product(range(11, 60, 6), _SMALL))
            products = table_facts(_SMALL, operations & {Operation.MULTIPLY})
            facts = [fact for fact in (*sums, *products) if _can_be_swapped(fact)]
        case Mistake.OFF_BY_ONE:
            across_ten = [(a, b) for a, b in product(_SMALL, _SMALL) if a + b > 10]
            facts = [Fact(a, Operation.ADD, b) for a, b in across_ten]
            facts += [Fact(a + b, Operation.SUBTRACT, b) for a, b in across_ten]
    return tuple(fact for fact in facts if fact.fits_tiles)


def _pairs_that_carry() -> Iterator[tuple[int, int]]:
    for a, b in product(range(14, 60, 3), range(5, 40, 4)):
        if a % 10 + b % 10 > 10 and a > b:
            yield a, b


def _can_be_swapped(fact: Fact) -> bool:
    digits = str(fact.result)
    return len(set(digits) - {"0"}) == len(digits) == 2
