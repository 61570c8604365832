"""How the rooms of the heist look (css/rooms.css), on the wall and on tablets."""

from typing import NamedTuple

from practice.heist.standing import Standing
from practice.heist.way import ROOMS


class Room(NamedTuple):
    look: str
    exhibit: str


# The last holds the door.
LOOKS = (
    Room("blue wall-columns floor-tiles", "art/exhibits/statue.svg"),
    Room("green wall-windows floor-boards", "art/exhibits/dinosaur.svg"),
    Room("plum wall-gallery floor-carpet", "art/exhibits/vase.svg"),
    Room("teal wall-library floor-boards", "art/exhibits/armour.svg"),
    Room("violet wall-planets floor-mosaic", "art/exhibits/gem.svg"),
    Room("brown wall-stones floor-mosaic", "art/mask.svg"),
)


def scene_of(standing: Standing) -> dict[str, object]:
    way = standing.way
    return {"standing": standing, "way": way, "room": LOOKS[way.room], "rooms": LOOKS[:ROOMS]}
