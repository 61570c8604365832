"""A search that tries every calculation, and strategies for the property tests."""

from fractions import Fraction
from functools import cache
from itertools import permutations, product

from hypothesis import strategies as st

from games.arithmetic.calculation import ALL, Combination, Number, Operation

ARITHMETIC = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: Fraction(a) / b,
}

dice = st.integers(1, 9)
rolls = st.lists(dice, min_size=1, max_size=4)
codes = st.integers(1, 30)
operation_sets = st.just(ALL) | st.frozensets(st.sampled_from(Operation), min_size=1)
calculations = st.recursive(
    st.builds(Number, dice),
    lambda sides: st.builds(Combination, sides, st.sampled_from(Operation), sides),
    max_leaves=6,
)


@cache
def _trees(numbers, operations, fractions):
    if len(numbers) == 1:
        return [(numbers[0], Number(numbers[0]))]
    found = []
    for cut in range(1, len(numbers)):
        sides = (_trees(part, operations, fractions) for part in (numbers[:cut], numbers[cut:]))
        for (a, left), (b, right), operation in product(*sides, sorted(operations)):
            if operation == "/" and b == 0:
                continue
            value = ARITHMETIC[operation](a, b)
            if fractions or (value >= 0 and value == int(value)):
                found.append((value, Combination(left, operation, right)))
    return found


def every_way(roll, code, operations=ALL, *, fractions=False):
    """Pairs of the number of dice and a calculation, the shortest first."""
    return [
        (size, tree)
        for size in range(1, len(roll) + 1)
        for numbers in sorted(set(permutations(roll, size)))
        for value, tree in _trees(numbers, operations, fractions)
        if value == code
    ]


def fewest(roll, code, operations=ALL, *, fractions=False):
    ways = every_way(roll, code, operations, fractions=fractions)
    return ways[0][0] if ways else None
