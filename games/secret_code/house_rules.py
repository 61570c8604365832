"""What a table may choose before it starts, and the tiles that suit its choice."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement
from typing import Any, Self

from games.arithmetic.calculation import ALL, Operations, read_operations, spell
from games.arithmetic.solver import shared
from games.secret_code.board import BOARDS, TILES, VAULT_CODE, Tile

DICE = 6
FACES = (6, 9, 12)
# A code that takes more dice than this would hold a table up for many rounds.
FAIR_DICE = 4


class Variant(StrEnum):
    FLIP = "flip"
    ONE_ROLL = "one-roll"
    RETURN = "return"


class VaultStaysShut(ValueError):
    """These operations can never make the 20."""


@dataclass(frozen=True)
class HouseRules:
    board: str = "full"
    variants: frozenset[Variant] = frozenset()
    operations: Operations = ALL
    faces: int = 9
    race: bool = False  # the 7 times table decides who starts, and not the lot

    def __post_init__(self) -> None:
        if self.board not in BOARDS:
            raise ValueError(f"there is no board called {self.board!r}")
        if self.faces not in FACES:
            raise ValueError(f"dice have 6, 9 or 12 faces, not {self.faces!r}")
        if VAULT_CODE not in fair_codes(self.operations, self.faces):
            raise VaultStaysShut(f"the code {VAULT_CODE} cannot be cracked without + or ×")

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """A side that cannot be cracked (13 with only ×) shows the nearest code that can."""
        fair = fair_codes(self.operations, self.faces)

        def nearest(code: int) -> int:
            return min(fair, key=lambda other: (abs(other - code), other))

        return tuple(Tile(nearest(tile.up), nearest(tile.down)) for tile in TILES)

    def to_json(self) -> dict[str, Any]:
        return {
            "board": self.board,
            "variants": sorted(variant.value for variant in self.variants),
            "operations": spell(self.operations),
            "faces": self.faces,
            "race": self.race,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            board=data["board"],
            variants=frozenset(map(Variant, data["variants"])),
            operations=read_operations(data["operations"]),
            faces=data["faces"],
            race=data["race"],
        )


@cache
def fair_codes(operations: Operations, faces: int) -> frozenset[int]:
    """The codes up to 20 that some roll cracks with at most FAIR_DICE dice."""
    reach = shared.ways(operations).reach
    codes = frozenset(range(1, VAULT_CODE + 1))
    missing = set(codes)
    for size in range(1, FAIR_DICE + 1):
        for numbers in combinations_with_replacement(range(1, faces + 1), size):
            missing -= reach.values(numbers)
            if not missing:
                return codes
    return codes - missing
