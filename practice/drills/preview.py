"""Shows a teacher what some settings would give."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from games.arithmetic.calculation import Operations
from games.arithmetic.puzzles import Puzzle, Recipe, TileRecipe, deal, pool
from games.arithmetic.solver import Solution, solve

SAMPLES = 4
SMALL_POOL = 30
Solved = tuple[Puzzle, Solution | None]


@dataclass(frozen=True)
class Preview:
    samples: list[Solved]
    size: int
    complete: bool
    length: int

    @property
    def repeats(self) -> bool:
        return self.size < self.length

    @property
    def small(self) -> bool:
        return self.size < max(SMALL_POOL, self.length)


def preview(recipe: Recipe | TileRecipe, length: int) -> Preview:
    """Raises NoPuzzles."""
    found = pool(recipe, seed=0)
    solved = samples(found.puzzles, recipe.operations)
    return Preview(solved, len(found.puzzles), found.complete, length)


def samples(puzzles: Sequence[Puzzle], operations: Operations) -> list[Solved]:
    return [
        (one, solve(one.dice, one.code, operations=operations, must_use=one.must_use))
        for one in deal(puzzles, min(SAMPLES, len(puzzles)), random.Random(0))
    ]
