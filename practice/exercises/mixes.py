"""What a drill or a mission asks: kinds of question, each made from some numbers."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from games.arithmetic.calculation import NONE, Operations
from games.arithmetic.puzzles import read_recipe
from practice.exercises.catalogue import KINDS
from practice.exercises.kind import Numbers, Pool
from practice.exercises.question import Question


@dataclass(frozen=True)
class Part:
    kind: str
    numbers: Numbers
    # A part with a share of 2 gets twice as many questions as one with 1.
    share: int = 1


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

    def to_json(self) -> list[dict[str, Any]]:
        return [
            {"kind": part.kind, "numbers": part.numbers.to_json(), "share": part.share}
            for part in self.parts
        ]

    @classmethod
    def from_json(cls, data: Sequence[Mapping[str, Any]]) -> Self:
        return cls(tuple(Part(p["kind"], read_recipe(p["numbers"]), p["share"]) for p in data))


def gather(mix: Mix, *, seed: int | str, limit: int = 200) -> list[Pool]:
    """A pool for each part. Raises NoPuzzles."""
    return [KINDS[part.kind].gather(part.numbers, seed=seed, limit=limit) for part in mix.parts]


@cache
def kept_pools(mix: Mix) -> list[Pool]:
    """For presets and missions, which are few: certified on first use, and then kept."""
    return gather(mix, seed=0, limit=160)


def deal(mix: Mix, pools: Sequence[Pool], length: int, rng: random.Random) -> list[Question]:
    """The parts take turns, in their order and as evenly as their shares allow."""
    turns = sorted(
        (number / part.share, place)
        for place, part in enumerate(mix.parts)
        for number in range(length)
    )
    places = [place for _, place in turns[:length]]
    hands = [
        iter(KINDS[part.kind].deal(pool.questions, places.count(place), rng))
        for place, (part, pool) in enumerate(zip(mix.parts, pools, strict=True))
    ]
    return [next(hands[place]) for place in places]


def deal_kept(mix: Mix, length: int, rng: random.Random | None = None) -> list[Question]:
    return deal(mix, kept_pools(mix), length, rng or random.Random())
