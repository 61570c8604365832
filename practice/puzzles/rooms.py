"""The museum room behind a puzzle: a wall, a floor, a colour and an exhibit (css/rooms.css)."""

from dataclasses import dataclass
from zlib import crc32

from practice.course.missions import MISSIONS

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


def room_for(name: str, exhibit: str = "") -> Room:
    """`name` is a mission's key, a drill's number or any text. Neighbours differ in every part."""
    if name in MISSIONS:
        number = list(MISSIONS).index(name)
    else:
        number = int(name) if name.isdecimal() else crc32(name.encode())
    # Each time the walls come round again, the other parts shift against them.
    lap = number // len(WALLS)
    return Room(
        WALLS[number % len(WALLS)],
        FLOORS[(number + lap // len(COLOURS)) % len(FLOORS)],
        COLOURS[(number + lap) % len(COLOURS)],
        exhibit or f"art/exhibits/{EXHIBITS[(number + 2 * lap) % len(EXHIBITS)]}.svg",
    )
