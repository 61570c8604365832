"""What comes next in a pupil's day, and when the day is done. It needs no database."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from django.utils import timezone

from games.arithmetic.calculation import Operation, Operations
from practice.course.progress import Stop, next_on, step_back_from
from practice.today.training import Training

# In seconds. The piece that passes this is finished, so a day comes to about ten minutes.
DAY = 9 * 60
# Watching and working together leave no record.
TEACHING = 60
# For each right answer in the course's check, where about half are right.
IN_CHECK = 60
GOES_A_DAY = 2
# By how many missions the pupil is stuck at: the days from beginning the latest of them until
# Today takes a way round one.
NEW_AFTER = (0, 0, 4, 10, 14, 18)
# Missions far from the pupil's level leave every other day to codes, which are chosen to fit:
# after a go with so few lamps at one that they are stuck at, or so many easy ones in a row.
_BADLY, TOO_EASY_AFTER = 2, 3
_BREATHER = timedelta(days=1.5)


class Piece(StrEnum):
    CHECK = auto()
    DRILL = auto()
    GAME = auto()
    BEGUN = auto()
    REVIEW = auto()
    MISSION = auto()
    CODES = auto()


class Finished(NamedTuple):
    piece: Piece
    # What it adds to the day: nothing, if the pupil skipped or guessed through it.
    seconds: int
    mission: str = ""
    mastered: bool = False


@dataclass(frozen=True)
class Day:
    """The pieces that were finished today, in that order."""

    finished: Sequence[Finished] = ()

    @property
    def seconds(self) -> int:
        return sum(
            one.seconds + TEACHING * bool(one.seconds and one.mission) for one in self.finished
        )

    @property
    def is_full(self) -> bool:
        return self.seconds >= DAY

    @property
    def goes(self) -> list[Finished]:
        return [one for one in self.finished if one.mission]

    def has_had(self, piece: Piece) -> bool:
        return any(one.piece is piece for one in self.finished)


class Waiting(Protocol):
    """What there is to do. The planner asks only as much as it needs."""

    def has(self, piece: Piece) -> bool: ...

    def is_pressing(self, piece: Piece) -> bool:
        """The teacher wants it now, so the day is not done without it."""


def pressing_piece(waiting: Waiting) -> Piece | None:
    set_work = (Piece.CHECK, Piece.DRILL, Piece.GAME, Piece.MISSION)
    return next(filter(waiting.is_pressing, set_work), None)


def next_piece(day: Day, waiting: Waiting, *, more: bool = False) -> Piece | None:
    """None once the day is done, unless the pupil asks for `more`."""
    if day.is_full and not more:
        return pressing_piece(waiting)
    for piece in (Piece.CHECK, Piece.DRILL, Piece.GAME):
        if waiting.has(piece):
            return piece
    if waiting.is_pressing(Piece.MISSION):
        return Piece.MISSION
    if waiting.has(Piece.BEGUN):
        return Piece.BEGUN
    if not day.has_had(Piece.REVIEW) and waiting.has(Piece.REVIEW):
        return Piece.REVIEW
    if _is_time_for_a_go(day) and waiting.has(Piece.MISSION):
        return Piece.MISSION
    return Piece.CODES


def _is_time_for_a_go(day: Day) -> bool:
    """A failed go is taught again at once. After a mastered one, the day goes on with codes."""
    goes = day.goes
    if day.is_full:
        return sum(not go.mastered for go in goes[-GOES_A_DAY:]) < GOES_A_DAY or _ends_in_codes(day)
    return len(goes) < GOES_A_DAY and not any(go.mastered for go in goes)


def _ends_in_codes(day: Day) -> bool:
    return day.finished[-1].piece is Piece.CODES


def mission_for_today(
    route: Sequence[Stop], training: Training, now: datetime, *, more: bool = False
) -> Stop | None:
    """The game takes a whole lesson, so it is left to the pupil unless the teacher assigned it."""
    breather = not more and _needs_a_breather(route, now)
    busy = not more and _has_enough_to_do(route, now)
    stuck = {stop.mission.key for stop in route if stop.stuck}
    today = timezone.localdate(now)

    def waits(stop: Stop) -> bool:
        if stop.assigned or stop.begun:
            return False
        on_firm_ground = stuck.isdisjoint(stop.mission.needs)
        too_soon = busy and not (on_firm_ground or stop.last or stop.mastered)
        # The skill that it builds on is gone over at once, and not after the rest.
        earlier = step_back_from(stop, route)
        rests = training.is_resting(earlier or stop, today)
        return breather or too_soon or stop.mission.is_game or rests

    return next_on([replace(stop, open=False) if waits(stop) else stop for stop in route])


def _has_enough_to_do(route: Sequence[Stop], now: datetime) -> bool:
    began = [s.first.finished_at for s in route if s.stuck and s.open and s.first]
    wait = timedelta(days=NEW_AFTER[min(len(began), len(NEW_AFTER) - 1)])
    return any(at and now - at < wait for at in began)


def _needs_a_breather(route: Sequence[Stop], now: datetime) -> bool:
    tried = [(s.last.finished_at, s.last, s) for s in route if s.last and s.last.finished_at]
    latest = sorted(tried, key=lambda each: each[0])[-TOO_EASY_AFTER:]
    recent = [(go, stop) for at, go, stop in latest if now - at < _BREATHER]
    easy = sum(stop.came_easily for _, _, stop in latest)
    return any(easy == TOO_EASY_AFTER or (s.stuck and go.flawless <= _BADLY) for go, s in recent)


def operations_met(route: Sequence[Stop]) -> Operations:
    """Open codes keep to what the course has taught this pupil."""
    met = {Operation.ADD, Operation.SUBTRACT}
    mastered = {stop.mission.key for stop in route if stop.mastered or stop.outgrown}
    taught_in = {"multiply": Operation.MULTIPLY, "divide": Operation.DIVIDE}
    return frozenset(met | {sign for key, sign in taught_in.items() if key in mastered})
