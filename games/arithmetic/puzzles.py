"""Certified puzzles for drills."""

from dataclasses import dataclass

from games.arithmetic.certifier import Certifier
from games.arithmetic.dealer import deal
from games.arithmetic.gathering import Gatherer
from games.arithmetic.messages import Message
from games.arithmetic.obstacles import GAVE_UP, NO_FACTS, found_obstacle, plain_obstacle
from games.arithmetic.recipes import Kind, Puzzle, Recipe, TileRecipe, read_recipe
from games.arithmetic.tiles import tile_puzzles

__all__ = [
    "Kind",
    "NoPuzzles",
    "Pool",
    "Puzzle",
    "Recipe",
    "TileRecipe",
    "deal",
    "pool",
    "read_recipe",
]

# A pool is made inside a web request, so its search is bounded. See Store.work for the unit.
WORK = 24_000_000


class NoPuzzles(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message.text())
        self.message = message


@dataclass(frozen=True)
class Pool:
    puzzles: tuple[Puzzle, ...]
    complete: bool  # these are all there are


def pool(
    recipe: Recipe | TileRecipe, *, seed: int | str, limit: int = 200, work: int = WORK
) -> Pool:
    """Up to `limit` puzzles of each kind. The same arguments always give the same pool."""
    if limit < 1:
        raise ValueError("limit must be at least 1")
    if isinstance(recipe, TileRecipe):
        if not recipe.usable:
            raise NoPuzzles(NO_FACTS)
        return Pool(tuple(tile_puzzles(recipe, seed=seed, limit=limit)), complete=False)
    if obstacle := plain_obstacle(recipe):
        raise NoPuzzles(obstacle)
    certifier = Certifier(recipe.horizon)
    gatherer = Gatherer(recipe, certifier, seed)
    kinds = [kind for kind in Kind if kind in recipe.kinds]
    harvests = []
    for position, kind in enumerate(kinds):
        remaining = max(work - certifier.store.work, work // 8)
        share = remaining // (len(kinds) - position)
        harvest = gatherer.gather(kind, limit, work=share, work_for_first=max(remaining, work // 2))
        if not harvest.puzzles:
            proven = harvest.complete
            raise NoPuzzles(
                found_obstacle(recipe, kind, certifier, work // 4) if proven else GAVE_UP
            )
        harvests.append(harvest)
    return Pool(
        puzzles=tuple(puzzle for harvest in harvests for puzzle in harvest.puzzles),
        complete=all(harvest.complete for harvest in harvests),
    )
