"""Chooses a roll that is worth talking about."""

import random
from collections.abc import Sequence

from games.arithmetic.calculation import ALL, NONE, operations_of, read_operations
from games.arithmetic.solver import fewest_dice
from games.arithmetic.variety import different_ways

# Adding and subtracting alone take one more die to give as many ways.
DICE_COUNTS = {ALL: 4, read_operations("+-"): 5}
FACES = range(1, 10)
CODES = range(4, 25)
WAYS = range(5, 9)


def choose_roll(operations: str, rng: random.Random) -> tuple[Sequence[int], int]:
    """Several ways: one of two dice that everyone can find, and together all the operations."""
    allowed = read_operations(operations)
    while True:
        dice = rng.sample(FACES, DICE_COUNTS[allowed])
        code = rng.choice(CODES)
        if fewest_dice(dice, code, operations=allowed) != 2:
            continue
        ways = different_ways(dice, code, allowed).values()
        if len(ways) in WAYS and NONE.union(*map(operations_of, ways)) == allowed:
            return dice, code
