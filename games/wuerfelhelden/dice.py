"""The three kinds of dice and their faces."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from games.chance import Chance

DICE_PER_COLOUR = 3


class Colour(StrEnum):
    WHITE = "white"
    YELLOW = "yellow"
    RED = "red"


class Face(StrEnum):
    SWORDS1 = "swords1"
    SWORDS2 = "swords2"
    SWORDS3 = "swords3"
    COIN = "coin"
    GAIN_YELLOW = "gain-yellow"
    GAIN_RED = "gain-red"
    CROSS = "cross"

    @property
    def swords(self) -> int:
        return _SWORDS.get(self, 0)

    @property
    def gains(self) -> Colour | None:
        """The colour of the die that this face brings into play."""
        return _GAINS.get(self)


_SWORDS = {Face.SWORDS1: 1, Face.SWORDS2: 2, Face.SWORDS3: 3}
_GAINS = {Face.GAIN_YELLOW: Colour.YELLOW, Face.GAIN_RED: Colour.RED}

# From published reviews, not the rulebook. Stored rolls are places in these rows, so a change
# of order changes how old games replay.
FACES: dict[Colour, tuple[Face, ...]] = {
    Colour.WHITE: (*_SWORDS, Face.COIN, Face.COIN, Face.GAIN_YELLOW),
    Colour.YELLOW: (*_SWORDS, Face.COIN, Face.GAIN_RED, Face.CROSS),
    Colour.RED: (*_SWORDS, Face.COIN, Face.COIN, Face.CROSS),
}


@dataclass(frozen=True)
class Die:
    """A die as it lies after a roll."""

    colour: Colour
    face: Face


def roll_die(colour: Colour, chance: Chance) -> Die:
    faces = FACES[colour]
    return Die(colour, faces[chance.roll(len(faces)) - 1])


@dataclass(frozen=True)
class Pool:
    """A number of dice of each colour."""

    white: int = 0
    yellow: int = 0
    red: int = 0

    @classmethod
    def of(cls, colours: Iterable[Colour]) -> Self:
        listed = list(colours)
        return cls(
            listed.count(Colour.WHITE), listed.count(Colour.YELLOW), listed.count(Colour.RED)
        )

    @property
    def colours(self) -> tuple[Colour, ...]:
        """One entry a die, in the order in which they are rolled."""
        return (
            (Colour.WHITE,) * self.white + (Colour.YELLOW,) * self.yellow + (Colour.RED,) * self.red
        )

    @property
    def total(self) -> int:
        return self.white + self.yellow + self.red

    def __bool__(self) -> bool:
        return self.total > 0

    def __getitem__(self, colour: str) -> int:
        return {"white": self.white, "yellow": self.yellow, "red": self.red}[colour]

    def __add__(self, other: "Pool") -> "Pool":
        return Pool(self.white + other.white, self.yellow + other.yellow, self.red + other.red)

    def __sub__(self, other: "Pool") -> "Pool":
        return Pool(self.white - other.white, self.yellow - other.yellow, self.red - other.red)

    def __and__(self, other: "Pool") -> "Pool":
        """As many of each colour as both have."""
        return Pool(
            min(self.white, other.white), min(self.yellow, other.yellow), min(self.red, other.red)
        )


ALL_DICE = Pool(DICE_PER_COLOUR, DICE_PER_COLOUR, DICE_PER_COLOUR)
WHITE_DICE = Pool(white=DICE_PER_COLOUR)
