"""Short ways to set up a game."""

from itertools import combinations

from games.arithmetic.calculation import read_operations
from games.chance import Scripted
from games.secret_code.board import VAULT, Tile
from games.secret_code.house_rules import HouseRules, Variant
from games.secret_code.moves import Crack, Pass, Roll
from games.secret_code.rules import apply
from games.secret_code.state import State

ALL_VARIANTS = [frozenset(some) for size in range(4) for some in combinations(Variant, size)]


def game(*stages, players=2, starter=0, variants=(), operations="+-*/"):
    """A stage is a code, or a list of codes at a fork. A plain code has 20 − code on its back."""

    def tile(code):
        return code if isinstance(code, Tile) else Tile(code, 20 - code)

    rules = HouseRules(
        variants=frozenset(map(Variant, variants)), operations=read_operations(operations)
    )
    laid = (tuple(map(tile, each if isinstance(each, list) else [each])) for each in stages)
    return State(rules, (*laid, VAULT), ((),) * players, ((),) * players, starter, starter)


def rolled(state, *dice):
    """Opens a turn. Dice that are not named show 1."""
    return apply(state, Roll(), Scripted(dice, [1] * 6))


def cracked(state, answer, *then, lane=0):
    return apply(state, Crack(answer, lane), Scripted(then, [1] * 6))


def skipped(state):
    return apply(state, Pass(), Scripted())
