"""What a drill asks for, and the puzzles that it gets."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from games.arithmetic.calculation import Operation, Operations, read_operations, spell

FACES = (6, 9, 12)
HIGHEST_CODE = 100


class Kind(StrEnum):
    CRACK = "crack"
    FEWEST = "fewest"
    USE = "use"
    DECIDE = "decide"


@dataclass(frozen=True)
class Recipe:
    operations: Operations
    required: Operations
    dice_count: int
    faces: int
    lowest: int
    highest: int
    kinds: frozenset[Kind]
    least_dice: int = 2

    def __post_init__(self) -> None:
        codes = (self.lowest, self.highest)
        if not (
            2 <= self.dice_count <= 6
            and self.faces in FACES
            and all(1 <= code <= HIGHEST_CODE for code in codes)
            and self.least_dice >= 2
        ):
            raise ValueError(f"out of range: {self}")

    def to_json(self) -> dict[str, Any]:
        return {
            "operations": spell(self.operations),
            "required": spell(self.required),
            "dice_count": self.dice_count,
            "faces": self.faces,
            "lowest": self.lowest,
            "highest": self.highest,
            "kinds": [kind.value for kind in Kind if kind in self.kinds],
            "least_dice": self.least_dice,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            operations=read_operations(data["operations"]),
            required=read_operations(data["required"]),
            dice_count=data["dice_count"],
            faces=data["faces"],
            lowest=data["lowest"],
            highest=data["highest"],
            kinds=frozenset(map(Kind, data["kinds"])),
            least_dice=data.get("least_dice", 2),
        )


@dataclass(frozen=True)
class Puzzle:
    kind: Kind
    dice: tuple[int, ...]
    code: int
    must_use: Operation | None
    fewest: int | None  # None if it cannot be cracked
    invited: Operations
    needed: Operations
    focus: Operation | None = None  # the operation that it was chosen for

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            "dice": list(self.dice),
            "code": self.code,
            "must_use": self.must_use.value if self.must_use else None,
            "fewest": self.fewest,
            "invited": spell(self.invited),
            "needed": spell(self.needed),
            "focus": self.focus.value if self.focus else None,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            kind=Kind(data["kind"]),
            dice=tuple(data["dice"]),
            code=data["code"],
            must_use=Operation(data["must_use"]) if data["must_use"] else None,
            fewest=data["fewest"],
            invited=read_operations(data["invited"]),
            needed=read_operations(data["needed"]),
            focus=Operation(data["focus"]) if data.get("focus") else None,
        )
