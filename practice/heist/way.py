"""The class's way to the mask: five rooms of lasers, then a door with a lock for each operation.

A room gets its lasers when the class enters it, from the class's pace and the time that is left.
So the way fits whoever is there, and nobody who comes or goes ever sets the class back.
"""

from dataclasses import dataclass, field

from practice.heist.codes import SECONDS_A_LASER

ROOMS = 5
FEWEST_LASERS = 2
# A room is planned to take between these shares of its usual time, so effort still decides.
_SHORTEST, _LONGEST = 0.6, 1.25
# However little is done, a room asks this share of the usual pace of each tablet.
_LEAST_PACE = 0.25
# The seconds kept for the door: some for any class, and the time of so many lasers.
_DOOR_SECONDS, _DOOR_LASERS = 38, 9
# A lock takes one crack for so many lasers a minute.
_PACE_A_CRACK = 30


@dataclass
class Way:
    """Holds only JSON values, so that it can be stored as it is."""

    seconds: int
    # For each operation, the cracks that its lock still takes.
    locks: dict[str, int] = field(default_factory=dict)
    tablets: float = 0
    opened: int = 0
    # At the door this is ROOMS.
    room: int = 0
    room_lasers: int = FEWEST_LASERS
    room_opened: int = 0
    # Seconds after the first laser.
    entered: float = 0
    won_after: float | None = None

    @property
    def at_door(self) -> bool:
        return self.room == ROOMS

    @property
    def won(self) -> bool:
        return self.won_after is not None

    @property
    def to_go(self) -> int:
        return self.room_lasers - self.room_opened

    @property
    def wanted(self) -> str:
        """The operations that the door is waiting for."""
        return "".join(sign for sign in "+-*/" if self.at_door and self.locks.get(sign))

    @property
    def share(self) -> float:
        """How much of the way lies behind the class. The door counts as half a room."""
        here = self.room_opened / self.room_lasers
        return (self.room + (here / 2 if self.at_door else here)) / (ROOMS + 0.5)

    def join(self, sharing: int) -> None:
        """`sharing` pupils take turns at the newcomer's tablet."""
        self.tablets += 1 / sharing
        if self.room == 0 and 2 * self.room_opened < self.room_lasers:
            usual = self.tablets / SECONDS_A_LASER * _SHORTEST * self.seconds / ROOMS
            self.room_lasers = max(round(usual), FEWEST_LASERS)

    def crack(self, *, lasers: int, used: str, after: float) -> None:
        """`used` are the operations that did work, `after` the seconds since the first laser."""
        self.opened += lasers
        if not self.at_door:
            self.room_opened += lasers
            if self.to_go <= 0:
                self._enter_next(after)
            return
        for sign in set(used) & set(self.wanted):
            self.locks[sign] -= 1
            self.room_opened += 1
        if not self.wanted:
            self.won_after = after

    def _enter_next(self, after: float) -> None:
        lately = self.room_opened / max(after - self.entered, SECONDS_A_LASER)
        overall = self.opened / max(after, SECONDS_A_LASER)
        pace = max((lately + overall) / 2, _LEAST_PACE * self.tablets / SECONDS_A_LASER)
        self.room, self.room_opened, self.entered = self.room + 1, 0, after
        if self.at_door:
            self.locks = dict.fromkeys(self.locks, max(round(60 * pace / _PACE_A_CRACK), 1))
            self.room_lasers = sum(self.locks.values())
            return
        door = _DOOR_SECONDS + _DOOR_LASERS / pace
        usual = max(self.seconds - door, self.seconds / 3) / ROOMS
        planned = (self.seconds - door - after) / (ROOMS - self.room)
        planned = min(max(planned, _SHORTEST * usual), _LONGEST * usual)
        self.room_lasers = max(round(pace * planned), FEWEST_LASERS)
