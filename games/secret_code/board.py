"""The boards and the number tiles. A new board is one more line in BOARDS."""

from dataclasses import dataclass

from games.chance import Chance

# How many barriers stand side by side at each stage. The vault comes after the last.
BOARDS = {
    "full": (1, 1, 2, 2, 1, 2, 2, 1, 2, 1),
    "short": (1, 2, 1, 2),
}
VAULT_CODE = 20


@dataclass(frozen=True)
class Tile:
    up: int
    down: int

    def flipped(self) -> "Tile":
        return Tile(self.down, self.up)


Stage = tuple[Tile, ...]

VAULT: Stage = (Tile(VAULT_CODE, VAULT_CODE),)
TILES = (
    *(Tile(front, 20 - front) for front in range(1, 10)),
    Tile(10, 18),
    Tile(12, 5),
    Tile(14, 3),
    Tile(15, 8),
    Tile(16, 6),
    Tile(17, 7),
)


def lay_out(board: str, tiles: tuple[Tile, ...], chance: Chance) -> tuple[Stage, ...]:
    """Shuffles the tiles onto the barriers, either side up."""
    bag = list(tiles)

    def draw() -> Tile:
        tile = bag.pop(chance.roll(len(bag)) - 1)
        return tile if chance.roll(2) == 1 else tile.flipped()

    return (*(tuple(draw() for _ in range(width)) for width in BOARDS[board]), VAULT)
