"""Goes through the rolls of a recipe and collects varied puzzles of one kind."""

import random
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

from games.arithmetic.calculation import Operation, in_order
from games.arithmetic.certifier import Certifier
from games.arithmetic.reach import Numbers
from games.arithmetic.recipes import Kind, Puzzle, Recipe

# A search yields None whenever it has worked without a find, so that it can be stopped there.
Search = Iterator[Puzzle | None]


@dataclass(frozen=True)
class Harvest:
    puzzles: list[Puzzle]
    complete: bool


@dataclass
class _Source:
    search: Search
    finds: int = 0
    work: int = 0


class Gatherer:
    def __init__(self, recipe: Recipe, certifier: Certifier, seed: int | str) -> None:
        self._recipe = recipe
        self._certifier = certifier
        rng = random.Random(seed)
        faces = range(1, recipe.faces + 1)
        # Every kind goes through them in the same order, and so profits from the kinds before.
        self._rolls = list(combinations_with_replacement(faces, recipe.dice_count))
        self._codes = list(range(recipe.lowest, recipe.highest + 1))
        rng.shuffle(self._rolls)
        rng.shuffle(self._codes)

    def gather(self, kind: Kind, limit: int, *, work: int, work_for_first: int) -> Harvest:
        """Stop after `work`, or after `work_for_first` as long as nothing has been found."""
        recipe, store = self._recipe, self._certifier.store
        wanted = recipe.required or (recipe.operations if kind is Kind.USE else frozenset())
        focuses: list[Operation | None] = [*in_order(wanted)] or [None]
        taken: set[tuple[Numbers, int, Operation | None]] = set()
        rivals: dict[int, Search] = {}
        hopeless: set[int] = set()
        sources = [_Source(self._solvable(kind, focus, taken, hopeless)) for focus in focuses]
        if kind is Kind.DECIDE:
            sources = [_Source(self._paired(each.search, rivals, hopeless)) for each in sources]
            limit = max(2, limit - limit % 2)

        found: list[Puzzle] = []
        start = store.work
        while sources and store.work - start < (work if found else work_for_first):
            # The operation with the fewest finds goes next, until it has had its share of work.
            source = min(sources, key=lambda s: (s.work * len(sources) > work, s.finds, s.work))
            finds = self._advance(source, pair=kind is Kind.DECIDE)
            if finds is None:
                sources.remove(source)
            elif len(found) + len(finds) > limit:
                break
            else:
                found += finds
        return Harvest(found, complete=not sources)

    def has_unsolvable(self, work: int) -> bool | None:
        """None if that could not be settled."""
        stop = self._certifier.store.work + work
        for code in self._codes:
            for puzzle in self._unsolvable(code):
                if puzzle or self._certifier.store.work > stop:
                    return True if puzzle else None
        return False

    def _advance(self, source: _Source, *, pair: bool) -> list[Puzzle] | None:
        before = self._certifier.store.work
        try:
            puzzles = [next(source.search)]
        except StopIteration:
            return None
        if pair and puzzles[0]:
            puzzles.append(next(source.search))
        finds = [puzzle for puzzle in puzzles if puzzle]
        source.finds += len(finds)
        source.work += self._certifier.store.work - before
        return finds

    def _solvable(
        self,
        kind: Kind,
        focus: Operation | None,
        taken: set[tuple[Numbers, int, Operation | None]],
        hopeless: set[int],
    ) -> Search:
        """One puzzle from each roll before a second from any, with the rarest code first."""
        recipe, certifier = self._recipe, self._certifier
        seen: Counter[int] = Counter()
        queue: deque[tuple[Numbers, int | None]] = deque((roll, None) for roll in self._rolls)
        while queue:
            roll, untried = queue.popleft()
            if untried is None:
                untried = certifier.candidates(recipe, roll, focus)
            codes = [code for code in self._codes if untried >> code & 1] if untried else []
            certifier.store.work += 60 + (len(self._codes) if codes else 0) + 4 * len(codes)
            yield None
            for code in sorted(codes, key=seen.__getitem__):
                untried ^= 1 << code
                key = roll, code, focus if kind is Kind.USE else None
                if key in taken or code in hopeless:
                    continue
                puzzle = certifier.solvable(recipe, kind, roll, code, focus)
                if puzzle:
                    taken.add(key)
                    seen[code] += 1
                    queue.append((roll, untried))
                yield puzzle
                if puzzle:
                    break

    def _paired(self, solvable: Search, rivals: dict[int, Search], hopeless: set[int]) -> Search:
        """Each "yes" followed at once by a "no" with the same code, which so gives nothing away."""
        for puzzle in solvable:
            if puzzle is None:
                yield None
                continue
            for rival in rivals.setdefault(puzzle.code, self._unsolvable(puzzle.code)):
                if rival:
                    yield from (puzzle, rival)
                    break
                yield None
            else:
                hopeless.add(puzzle.code)

    def _unsolvable(self, code: int) -> Search:
        # Each code starts elsewhere, or the first poor roll would be the "no" for all of them.
        start = self._codes.index(code) * len(self._rolls) // len(self._codes)
        recipe, certifier = self._recipe, self._certifier
        for roll in self._rolls[start:] + self._rolls[:start]:
            if not certifier.quick_codes(roll, recipe.operations) >> code & 1:
                yield certifier.unsolvable(recipe, roll, code)
