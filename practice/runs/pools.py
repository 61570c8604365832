"""The certified puzzles of presets and missions."""

import random
from functools import cache

from games.arithmetic.puzzles import Puzzle, Recipe, TileRecipe, deal, pool


@cache
def kept_pool(recipe: Recipe | TileRecipe) -> tuple[Puzzle, ...]:
    """For presets and missions, which are few: certified on first use, and then kept."""
    return pool(recipe, seed=0, limit=160).puzzles


def deal_from(recipe: Recipe | TileRecipe, length: int, rng: random.Random | None) -> list[Puzzle]:
    return deal(kept_pool(recipe), length, rng or random.Random())
