"""What a drill holds, for its page."""

from collections import defaultdict
from dataclasses import dataclass, replace

from games.arithmetic.calculation import Operations
from games.arithmetic.puzzles import Recipe, TileRecipe
from practice.exercises.catalogue import KINDS
from practice.exercises.kind import Numbers
from practice.exercises.mixes import Mix, tables_of


@dataclass(frozen=True)
class Described:
    """The kinds of question that are made from the same numbers."""

    titles: list[str]
    numbers: Numbers

    @property
    def operations(self) -> Operations:
        if isinstance(self.numbers, Recipe):
            return self.numbers.operations
        return frozenset(fact.operation for fact in self.numbers.usable)

    @property
    def tables(self) -> list[int]:
        return tables_of(self.numbers) if isinstance(self.numbers, TileRecipe) else []


def describe(mix: Mix, length: int) -> list[Described]:
    """A short drill may end before a part has its turn."""
    titles: dict[Numbers, list[str]] = defaultdict(list)
    for place in dict.fromkeys(mix.turns(length)):
        part = mix.parts[place]
        numbers = part.numbers
        if isinstance(numbers, Recipe):
            numbers = replace(numbers, kinds=frozenset())
        titles[numbers] += [str(KINDS[key].title) for key in part.kinds]
    return [Described(named, numbers) for numbers, named in titles.items()]
