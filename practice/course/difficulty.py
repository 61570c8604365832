"""How hard a puzzle looks to the solver, on the scale of the pupils' ratings."""

import math

from games.arithmetic.calculation import Operation
from games.arithmetic.puzzles import Puzzle

_CANNOT_BE_CRACKED = 0.5
_TWO_DICE = -2.2
_FURTHER_STEP = 1.7
_SPARE_DIE = 0.45
_OPERATION = dict(zip(Operation, (0.0, 0.2, 0.5, 0.7), strict=True))
_FURTHER_OPERATION = 0.3
_SIZE = 0.4
# How far one answer moves a puzzle's difficulty.
PACE = 0.1


def first_guess(puzzle: Puzzle) -> float:
    if puzzle.fewest is None:
        return _CANNOT_BE_CRACKED
    # A pupil must manage the hardest operation needed, or else may pick the easiest invited.
    easiest = min((_OPERATION[each] for each in puzzle.invited), default=0)
    return (
        _TWO_DICE
        + _FURTHER_STEP * (puzzle.fewest - 2)
        + _SPARE_DIE * (len(puzzle.dice) - puzzle.fewest)
        + max((_OPERATION[each] for each in puzzle.needed), default=easiest)
        + _FURTHER_OPERATION * max(len(puzzle.needed) - 1, 0)
        + _SIZE * math.log(max(puzzle.code, *puzzle.dice) / 10)
    )


def question(puzzle: Puzzle) -> str:
    """The name under which a puzzle's difficulty is kept."""
    return f"{','.join(map(str, sorted(puzzle.dice)))}={puzzle.code}"
