"""Puzzles on number tiles: the two numbers of a fact, and one or two that lead nowhere."""

import random
from collections.abc import Iterator
from itertools import combinations, islice

from games.arithmetic.calculation import Operation, Operations
from games.arithmetic.facts import HIGHEST_TILE, Fact
from games.arithmetic.reach import ExactReach
from games.arithmetic.recipes import Kind, Puzzle, TileRecipe
from games.arithmetic.store import Store

_STORE_BYTES = 4_000_000
_VARIANTS = 6  # of one fact in a pool
_PAIRS_TRIED = 12


def tile_puzzles(recipe: TileRecipe, *, seed: int | str, limit: int) -> list[Puzzle]:
    """One puzzle of each fact before a second of any."""
    rng = random.Random(seed)
    reach = ExactReach(recipe.operations, Store(_STORE_BYTES))
    facts = rng.sample(recipe.usable, len(recipe.usable))
    searches = [_variants(fact, recipe.operations, reach, rng) for fact in facts]
    turns = (next(search, None) for _ in range(_VARIANTS) for search in searches)
    return list(islice(filter(None, turns), limit))


def _variants(
    fact: Fact, operations: Operations, reach: ExactReach, rng: random.Random
) -> Iterator[Puzzle]:
    """With two spare tiles and with one, in turn."""
    code, pair = int(fact.result or 0), tuple(sorted((fact.left, fact.right)))

    def only_way(*spares: int) -> bool:
        tiles = tuple(sorted(pair + spares))
        others = (n for size in range(2, len(tiles) + 1) for n in reach.making(tiles, size, code))
        return all(numbers == pair for numbers in others)

    spares = list(islice(filter(only_way, _lookalikes(fact, rng)), _VARIANTS))
    couples = rng.sample(every := list(combinations(spares, 2)), min(len(every), _PAIRS_TRIED))
    sound_couples = (couple for couple in couples if only_way(*couple))
    # A tile cracks 49 ÷ 7 = 7 by itself, and + cracks 2 × 2, unless the operation is demanded.
    rivals = (Fact(pair[1], other, pair[0]) for other in operations - {fact.operation})
    demanded = code in pair or any(rival.result == code for rival in rivals)
    sign = frozenset({fact.operation})
    for spare in spares:
        for extra in rng.sample([(spare,), next(sound_couples, ())], 2):
            if extra:
                yield Puzzle(
                    kind=Kind.USE if demanded else Kind.CRACK,
                    dice=tuple(sorted(pair + extra)),
                    code=code,
                    must_use=fact.operation if demanded else None,
                    fewest=2,
                    invited=sign,
                    needed=sign,
                    focus=fact.operation,
                    fact=fact,
                )


def _lookalikes(fact: Fact, rng: random.Random) -> list[int]:
    """First what a pupil who is unsure of the fact might pick, then any other tile."""
    stride = fact.right if fact.operation is Operation.DIVIDE else 1
    near = [
        number
        for distance in (-2, -1, 1, 2)
        for number in (fact.left + distance * stride, fact.right + distance)
    ]
    far = sorted(range(2, HIGHEST_TILE + 1), key=lambda number: abs(number - fact.left))
    return [
        number
        for number in dict.fromkeys(rng.sample(near, len(near)) + far)
        if 2 <= number <= HIGHEST_TILE and number not in (fact.left, fact.right, fact.result)
    ]
