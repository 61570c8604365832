"""Shows a teacher what some settings would give."""

import random
from dataclasses import dataclass

from games.arithmetic.puzzles import Puzzle, Recipe, deal, pool
from games.arithmetic.solver import Solution, solve

SAMPLES = 4
SMALL_POOL = 30


@dataclass(frozen=True)
class Preview:
    samples: list[tuple[Puzzle, Solution | None]]
    size: int
    complete: bool
    length: int

    @property
    def repeats(self) -> bool:
        return self.size < self.length

    @property
    def small(self) -> bool:
        return self.size < max(SMALL_POOL, self.length)


def preview(recipe: Recipe, length: int) -> Preview:
    """Raises NoPuzzles."""
    found = pool(recipe, seed=0)
    samples = deal(found.puzzles, min(SAMPLES, len(found.puzzles)), random.Random(0))
    solved = [
        (one, solve(one.dice, one.code, operations=recipe.operations, must_use=one.must_use))
        for one in samples
    ]
    return Preview(solved, len(found.puzzles), found.complete, length)
