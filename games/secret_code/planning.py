"""How the strongest computer player chooses its path and its dice.

Paths join after every stage, so what counts is how far the dice carry. If they are rolled again,
more dice are never worse than fewer, and the cheapest crack is the best. If they are not, the
whole turn can be searched.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from games.arithmetic.calculation import Operations
from games.arithmetic.reach import Numbers
from games.arithmetic.solver import fewest_dice, shared
from games.secret_code.house_rules import Variant
from games.secret_code.state import State


class Option(NamedTuple):
    lane: int
    dice: Numbers


def options(
    roll: Numbers, codes: tuple[int, ...], size: int, operations: Operations
) -> Iterator[Option]:
    """The selections of `size` dice that crack one of the codes."""
    reach = shared.ways(operations).reach
    for lane, code in enumerate(codes):
        for dice in reach.making(roll, size, code):
            yield Option(lane, dice)


def best_option(state: State) -> Option | None:
    roll = tuple(sorted(state.roll))
    one_roll = Variant.ONE_ROLL in state.rules.variants
    ahead = _codes_ahead(state) if one_roll else (state.codes,)
    found = _furthest(roll, ahead, state.rules.operations)[1]
    return max(found, key=lambda option: _flip_gain(state, option.lane), default=None)


def _codes_ahead(state: State) -> tuple[tuple[int, ...], ...]:
    """As far as the dice could carry, and as the tiles lie now."""
    course = state.course[len(state.routes[state.seat]) :][: len(state.roll)]
    return tuple(tuple(tile.up for tile in state.stages[stage]) for stage in course)


def _furthest(
    roll: Numbers, ahead: tuple[tuple[int, ...], ...], operations: Operations
) -> tuple[int, list[Option]]:
    """How many stages these dice can pass, and the cheapest first cracks that get that far."""
    most, best = 0, list[Option]()
    for size in range(1, len(roll) + 1 if ahead else 0):
        if min(len(ahead), 1 + len(roll) - size) <= most:
            break
        for option in options(roll, ahead[0], size, operations):
            left = list(roll)
            for die in option.dice:
                left.remove(die)
            passed = 1 + _furthest(tuple(left), ahead[1:], operations)[0]
            if passed > most:
                most, best = passed, [option]
            elif passed == most and len(best[0].dice) == size:
                best.append(option)
    return most, best


def _flip_gain(state: State, lane: int) -> float:
    """Turning a tile over should ease one's own way back, and hinder those still to come."""
    stage = state.stages[state.stage]
    if Variant.FLIP not in state.rules.variants or len(stage) == 1:
        return 0
    codes = (tile.down if each == lane else tile.up for each, tile in enumerate(stage))
    ease = max(_ease(code, state.rules.operations, state.rules.faces) for code in codes)
    to_come = [state.course[len(route) :].count(state.stage) for route in state.routes]
    own = to_come.pop(state.seat) - 1
    return ease * (own - sum(to_come) / len(to_come))


@cache
def _ease(code: int, operations: Operations, faces: int) -> int:
    """Grows with the number of three-dice rolls that crack the code, and the dice they leave."""
    rolls = combinations_with_replacement(range(1, faces + 1), 3)
    return sum(4 - (fewest_dice(roll, code, operations=operations) or 4) for roll in rolls)
