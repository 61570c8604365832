"""The museum room behind a puzzle: a wall, a floor, a colour and an exhibit (css/rooms.css)."""

import random
from dataclasses import dataclass
from functools import lru_cache

WALLS = ("columns", "gallery", "windows", "library", "stones", "planets")
FLOORS = ("tiles", "boards", "carpet", "mosaic")
COLOURS = ("blue", "teal", "plum", "green", "brown", "violet")
EXHIBITS = ("armour", "dinosaur", "gem", "painting", "statue", "vase")


@dataclass(frozen=True)
class Room:
    wall: str
    floor: str
    colour: str
    exhibit: str


@lru_cache(maxsize=512)
def room_for(name: str, exhibit: str = "") -> Room:
    """Always the same room for a name, so a new mission or drill needs no drawing of its own."""
    pick = random.Random(name).choice
    wall, floor, colour = pick(WALLS), pick(FLOORS), pick(COLOURS)
    return Room(wall, floor, colour, exhibit or f"art/exhibits/{pick(EXHIBITS)}.svg")
