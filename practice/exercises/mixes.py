"""What a drill or a mission asks: kinds of question, each made from some numbers."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

from games.arithmetic.calculation import NONE, Operations
from games.arithmetic.facts import table_facts
from games.arithmetic.puzzles import Kind, Recipe, TileRecipe, read_recipe
from practice.exercises.catalogue import KINDS
from practice.exercises.kind import Numbers, Pool
from practice.exercises.question import Question

CRACKING = frozenset(form.value for form in Kind)


@dataclass(frozen=True)
class Part:
    kind: str
    numbers: Numbers
    # A part with a share of 2 gets twice as many questions as one with 1.
    share: int = 1

    @property
    def kinds(self) -> list[str]:
        """The forms of cracking share a part, and its recipe names them."""
        if self.kind in CRACKING and isinstance(self.numbers, Recipe):
            return [form.value for form in Kind if form in self.numbers.kinds]
        return [self.kind]

    def only(self, kinds: Collection[str]) -> Self | None:
        """What is left of it without the other kinds."""
        kept = [key for key in self.kinds if key in kinds]
        if kept and kept != self.kinds and isinstance(self.numbers, Recipe):
            return replace(self, numbers=replace(self.numbers, kinds=frozenset(map(Kind, kept))))
        return self if kept else None


@dataclass(frozen=True)
class Mix:
    parts: tuple[Part, ...]

    @classmethod
    def cracking(cls, numbers: Numbers) -> Self:
        """Only codes to crack, in the forms that the recipe names."""
        return cls((Part("crack", numbers),))

    @property
    def operations(self) -> Operations:
        return NONE.union(*(part.numbers.operations for part in self.parts))

    def turns(self, length: int) -> list[int]:
        """The part of each question: in their order, and as evenly as their shares allow."""
        turns = sorted(
            (number / part.share, place)
            for place, part in enumerate(self.parts)
            for number in range(length)
        )
        return [place for _, place in turns[:length]]

    def to_json(self) -> list[dict[str, Any]]:
        return [
            {"kind": part.kind, "numbers": part.numbers.to_json(), "share": part.share}
            for part in self.parts
        ]

    @classmethod
    def from_json(cls, data: Sequence[Mapping[str, Any]]) -> Self:
        return cls(tuple(Part(p["kind"], read_recipe(p["numbers"]), p["share"]) for p in data))


def tables_of(numbers: TileRecipe) -> list[int]:
    """The times tables that its facts are. Empty if they are other facts."""
    tables = sorted({fact.right for fact in numbers.facts})
    operations = frozenset(fact.operation for fact in numbers.facts)
    return tables if set(table_facts(tables, operations)) == set(numbers.facts) else []


def gather(mix: Mix, *, seed: int | str, limit: int = 200) -> list[Pool]:
    """A pool for each part. Raises NoPuzzles."""
    return [KINDS[part.kind].gather(part.numbers, seed=seed, limit=limit) for part in mix.parts]


@cache
def kept_pools(mix: Mix) -> list[Pool]:
    """For presets and missions, which are few: certified on first use, and then kept."""
    return gather(mix, seed=0, limit=160)


def deal(mix: Mix, pools: Sequence[Pool], length: int, rng: random.Random) -> list[Question]:
    places = mix.turns(length)
    hands, asked = [], set[object]()
    for place, (part, pool) in enumerate(zip(mix.parts, pools, strict=True)):
        # 4 × 12 = ▢ would give away 4 × ▢ = 48.
        fresh = [question for question in pool.questions if _subject(question) not in asked]
        count = places.count(place)
        hand = KINDS[part.kind].deal(fresh if len(fresh) >= count else pool.questions, count, rng)
        asked.update(map(_subject, hand))
        hands.append(iter(hand))
    return [next(hands[place]) for place in places]


def _subject(question: Question) -> object:
    if fact := question.fact:
        return fact.operation, frozenset({fact.left, fact.right})
    return tuple(sorted(question.dice)), question.code


def deal_kept(mix: Mix, length: int, rng: random.Random | None = None) -> list[Question]:
    return deal(mix, kept_pools(mix), length, rng or random.Random())
