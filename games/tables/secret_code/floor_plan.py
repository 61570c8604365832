"""Where things stand in the drawn museum, for any board.

The way winds up the building, a floor at a time. Lengths are in the units of the drawing.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from math import ceil, sqrt
from typing import NamedTuple

STAGE = 140  # from one room to the next
LANE = 84  # from one corridor of a fork to the next
SIDE = 56  # from the outer rooms to the edge of the drawing
ROOF = 64
GROUND = 14
BEND = 34  # how far from a room the corridors of a fork run straight


class Point(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True)
class FloorPlan:
    widths: tuple[int, ...]  # the number of lanes at each stage, the vault's included

    @cached_property
    def per_floor(self) -> int:
        """The vault takes the space of one more stage."""
        return ceil(sqrt(len(self.widths) + 1))

    @cached_property
    def floors(self) -> int:
        return ceil((len(self.widths) + 1) / self.per_floor)

    @cached_property
    def floor_height(self) -> int:
        return LANE * max(2, *self.widths) + 10

    @cached_property
    def size(self) -> Point:
        return Point(
            2 * SIDE + self.per_floor * STAGE, ROOF + self.floors * self.floor_height + GROUND
        )

    def heading(self, stage: int) -> int:
        """1 where the way in leads to the right, −1 to the left."""
        return -1 if stage // self.per_floor % 2 else 1

    def spot(self, stage: int, along: int, lane: int | None = None) -> Point:
        """`along` from the room before the stage, in a lane or on the middle line."""
        floor, place = divmod(stage, self.per_floor)
        x = SIDE + place * STAGE + along
        y = ROOF + (self.floors - floor) * self.floor_height - self.floor_height // 2
        aside = 0 if lane is None else lane * LANE - (self.widths[stage] - 1) * LANE // 2
        return Point(x if self.heading(stage) == 1 else self.size.x - x, y + aside)

    def corridor(self, stage: int, lane: int) -> list[Point]:
        return [
            self.spot(stage, 0),
            self.spot(stage, BEND, lane),
            self.spot(stage, STAGE - BEND, lane),
            self.spot(stage, STAGE),
        ]

    def room(self, number: int, *, homeward: bool = False) -> Point:
        """A room with stairs has two landings. An agent waits on the one by its next barrier."""
        if number == len(self.widths) or (homeward and number):
            return self.spot(number - 1, STAGE)
        return self.spot(number, 0)

    @property
    def entrance(self) -> Point:
        return self.room(0)

    @property
    def vault(self) -> Point:
        return self.spot(len(self.widths), STAGE * 2 // 3)


# One plan for each board, so that its measures are worked out once.
plan_for = cache(FloorPlan)
