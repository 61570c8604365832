"""Lasers, tiles and agents as they stand now, in shapes for games/secret_code/_museum.html."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.models import Seat
from games.secret_code.house_rules import Variant
from games.secret_code.state import State
from games.tables.secret_code.building import curve
from games.tables.secret_code.floor_plan import STAGE, FloorPlan, Point, plan_for

ELBOW_ROOM = 32  # between agents who wait in one room


@dataclass(frozen=True)
class Barrier:
    stage: int
    lane: int
    at: Point
    heading: int
    corridor: str
    is_out: bool
    is_ahead: bool
    is_vault: bool


@dataclass(frozen=True)
class Lasers:
    """Which are on and off, by stage and lane. Many tables have the same, whatever their tiles."""

    plan: FloorPlan
    out: frozenset[tuple[int, int]]
    ahead: int | None
    fresh: tuple[int, int] | None  # cracked by the newest move
    vault_is_open: bool

    @property
    def barriers(self) -> list[Barrier]:
        plan = self.plan
        return [
            Barrier(
                stage=stage,
                lane=lane,
                at=plan.spot(stage, STAGE // 2, lane),
                heading=plan.heading(stage),
                corridor=curve(plan.corridor(stage, lane)),
                is_out=stage != self.ahead and (stage, lane) in {*self.out, self.fresh},
                is_ahead=stage == self.ahead,
                is_vault=stage == len(plan.widths) - 1,
            )
            for stage, lanes in enumerate(plan.widths)
            for lane in range(lanes)
        ]


@dataclass(frozen=True)
class Agent:
    seat: Seat
    at: Point
    walk: str  # the points by which it came, for the script that moves it
    passed: int
    has_mask: bool
    is_active: bool


@dataclass(frozen=True)
class Museum:
    state: State
    seats: Sequence[Seat]

    @cached_property
    def plan(self) -> FloorPlan:
        return plan_for(tuple(map(len, self.state.stages)))

    @property
    def flips(self) -> bool:
        return Variant.FLIP in self.state.rules.variants

    @property
    def is_open(self) -> bool:
        return any(self.state.has_mask(seat.number) for seat in self.seats)

    @property
    def followed(self) -> int:
        """Lasers go out for each agent separately. The drawing shows those of this seat."""
        return self.state.winners[0] if self.state.over else self.state.seat

    @property
    def close_up(self) -> str:
        """A viewBox of the one floor where the game is, for small screens."""
        top = self._waiting_at(self.followed).y - self.plan.floor_height // 2
        return f"0 {top} {self.plan.size.x} {self.plan.floor_height}"

    @cached_property
    def lasers(self) -> Lasers:
        state = self.state
        crossed = list(zip(state.course, state.routes[self.followed], strict=False))
        # The lasers are on again for the way back.
        homeward = state.has_mask(self.followed) and len(state.course) > len(state.stages)
        out = crossed[len(state.stages) :] if homeward else crossed
        fresh = next(((play.stage, play.lane) for play in state.turn[-1:] if play.cracked), None)
        ahead = None if state.over or state.racing else state.stage
        return Lasers(self.plan, frozenset(out), ahead, fresh, self.is_open)

    @property
    def agents(self) -> Iterator[Agent]:
        state = self.state
        places = [self._waiting_at(seat.number) for seat in self.seats]
        for seat, place in zip(self.seats, places, strict=True):
            before = places[: seat.number].count(place)
            aside = ELBOW_ROOM * before - ELBOW_ROOM * (places.count(place) - 1) // 2
            at = Point(place.x, place.y + aside)
            yield Agent(
                seat=seat,
                at=at,
                walk=" ".join(f"{x},{y}" for x, y in [*self._last_leg(seat.number), at]),
                passed=len(state.routes[seat.number]),
                has_mask=state.has_mask(seat.number),
                is_active=not state.over and seat.number == state.seat,
            )

    def _waiting_at(self, seat: int) -> Point:
        return self.plan.room(self.state.room(seat), homeward=self.state.has_mask(seat))

    def _last_leg(self, seat: int) -> list[Point]:
        route = self.state.routes[seat]
        if not route:
            return []
        corridor = self.plan.corridor(self.state.course[len(route) - 1], route[-1])
        return corridor[::-1] if len(route) > len(self.state.stages) else corridor
