"""The walls, corridors and exhibits of a board, in shapes for games/secret_code/_building.html."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from games.tables.secret_code.floor_plan import BEND, ROOF, STAGE, FloorPlan, Point

EXHIBITS = ("vase", "dinosaur", "armour", "painting", "statue", "gem")


@dataclass(frozen=True)
class Building:
    plan: FloorPlan

    @property
    def floors(self) -> range:
        """Where each begins, from the top."""
        height = self.plan.floor_height
        return range(ROOF, ROOF + self.plan.floors * height, height)

    @property
    def rooms(self) -> list[Point]:
        stages = range(len(self.plan.widths))
        return sorted({self.plan.spot(stage, end) for stage in stages for end in (0, STAGE)})

    @property
    def windows(self) -> list[Point]:
        """Over each room, but for those by the outer walls and the vault."""
        stages = range(len(self.plan.widths))
        return [self.plan.spot(stage, 0) for stage in stages if stage % self.plan.per_floor]

    @property
    def stairs(self) -> str:
        firsts = range(self.plan.per_floor, len(self.plan.widths) + 1, self.plan.per_floor)
        return "".join(
            _line([self.plan.spot(stage - 1, STAGE), self.plan.spot(stage, 0)]) for stage in firsts
        )

    @property
    def exhibits(self) -> Iterator[tuple[Point, str]]:
        """Beside each single corridor there is space for one."""
        singles = [stage for stage, width in enumerate(self.plan.widths) if width == 1]
        for stage, name in zip(singles, cycle(EXHIBITS)):
            yield self.plan.spot(stage, STAGE // 2), f"art/exhibits/{name}.svg"

    @property
    def corridors(self) -> Iterator[str]:
        for stage, width in enumerate(self.plan.widths):
            yield from (curve(self.plan.corridor(stage, lane)) for lane in range(width))


def _line(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in points)


def curve(corridor: Sequence[Point]) -> str:
    """Rounds the two bends of a corridor."""
    start, first, second, end = corridor
    pull = BEND // 2 if start.x < end.x else -BEND // 2
    return (
        f"M{start.x} {start.y}Q{first.x - pull} {first.y} {first.x + pull} {first.y}"
        f"H{second.x - pull}Q{second.x + pull} {second.y} {end.x} {end.y}"
    )
