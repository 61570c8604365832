from dataclasses import dataclass
from typing import Any, Self

VARIANTS = ("flip", "one-roll", "return")
FACES = (6, 9, 12)


@dataclass(frozen=True)
class Options:
    """What is chosen before a game. Each game reads those that mean something to it."""

    short: bool = False
    variants: tuple[str, ...] = ()
    operations: str = "+-*/"
    faces: int = 9
    # The 7-times-table race picks the starter, not the lot.
    race: bool = False

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**{**data, "variants": tuple(data["variants"])})
