"""Known totals from an independent solver."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from games.arithmetic.solver import fewest_dice, solve


@cache
def percentages(dice_count):
    """Of all rolls of dice 1 to 9 and all codes 1 to 20, by the fewest dice that crack them."""
    counts = Counter()
    for roll in combinations_with_replacement(range(1, 10), dice_count):
        orders = factorial(dice_count) // prod(map(factorial, Counter(roll).values()))
        for code in range(1, 21):
            counts[fewest_dice(roll, code)] += orders
    return {fewest: 100 * count / counts.total() for fewest, count in counts.items()}


def test_the_share_of_codes_that_can_be_cracked():
    cracked = [round(100 - percentages(count)[None], 2) for count in range(1, 7)]
    assert cracked == [5.00, 20.86, 61.95, 95.86, 99.90, 100.00]


def test_the_fewest_dice_needed_out_of_six():
    needed = [round(percentages(6)[fewest], 2) for fewest in range(1, 7)]
    assert needed == [22.80, 49.47, 25.53, 2.05, 0.14, 0.01]


@pytest.mark.parametrize(
    ("highest", "exact", "whole"), [(9, 404, 397), (10, 566, 556), (13, 1362, 1346)]
)
def test_the_sets_of_four_numbers_that_make_24(highest, exact, whole):
    sets = list(combinations_with_replacement(range(1, highest + 1), 4))
    for fractions, expected in ((True, exact), (False, whole)):
        assert sum(bool(solve(s, 24, all_dice=True, fractions=fractions)) for s in sets) == expected
