"""What a drill asks for, and the puzzles that it gets."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from games.arithmetic.calculation import ALL, Operation, Operations, read_operations, spell
from games.arithmetic.facts import Fact

FACES = (6, 9, 12)
HIGHEST_CODE = 1000
# Looking at larger codes costs work, so only a recipe that asks for one pays for it.
USUAL_HIGHEST = 100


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
    brackets: bool = False  # no line without brackets cracks the code

    def __post_init__(self) -> None:
        codes = (self.lowest, self.highest)
        if not (
            2 <= self.dice_count <= 6
            and self.faces in FACES
            and all(1 <= code <= HIGHEST_CODE for code in codes)
            and self.least_dice >= 2
        ):
            raise ValueError(f"out of range: {self}")

    @property
    def horizon(self) -> int:
        """The largest code that a search for its puzzles looks at."""
        return max(self.highest, USUAL_HIGHEST)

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
            "brackets": self.brackets,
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
            brackets=data.get("brackets", False),
        )


@dataclass(frozen=True)
class TileRecipe:
    """Number tiles in place of dice. Each puzzle is cracked by one of the facts, and only so."""

    facts: tuple[Fact, ...]
    operations: Operations = ALL

    @property
    def usable(self) -> list[Fact]:
        return sorted({f for f in self.facts if f.fits_tiles and f.operation in self.operations})

    def to_json(self) -> dict[str, Any]:
        return {"facts": list(map(str, self.facts)), "operations": spell(self.operations)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(tuple(map(Fact.read, data["facts"])), read_operations(data["operations"]))


def read_recipe(data: Mapping[str, Any]) -> Recipe | TileRecipe:
    return TileRecipe.from_json(data) if "facts" in data else Recipe.from_json(data)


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
    fact: Fact | None = None  # what cracks it, if `dice` are number tiles

    @property
    def tiles(self) -> bool:
        return self.fact is not None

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
            "fact": str(self.fact) if self.fact else None,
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
            fact=Fact.read(data["fact"]) if data.get("fact") else None,
        )
