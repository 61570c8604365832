"""What the wall shows. No pupil's name or id gets this far."""

from collections import defaultdict
from dataclasses import dataclass

from games.arithmetic.calculation import Calculation, Step, numbers_of, read_operations, steps_of
from games.arithmetic.lines import read
from games.arithmetic.variety import different_ways
from practice.models.warm_ups import WarmUp


@dataclass(frozen=True)
class WayOnWall:
    gist: str
    calculation: Calculation
    finders: int

    @property
    def steps(self) -> tuple[Step, ...]:
        return steps_of(self.calculation)


@dataclass(frozen=True)
class Board:
    shown: list[WayOnWall]
    # In the order of revealing: the class's ways, then those that nobody found.
    hidden: list[WayOnWall]
    senders: int

    @property
    def total(self) -> int:
        return len(self.shown) + len(self.hidden)

    @property
    def found(self) -> int:
        return sum(way.finders > 0 for way in self.shown + self.hidden)


def read_line(line: str) -> Calculation:
    return read(line).lines[0].side.calculation


def board_of(warm_up: WarmUp) -> Board:
    sent = list(warm_up.sent.values_list("pupil", "gist", "line"))
    wordings: defaultdict[str, list[Calculation]] = defaultdict(list)
    for _pupil, gist, line in sent:
        wordings[gist].append(read_line(line))
    possible = different_ways(warm_up.dice, warm_up.code, read_operations(warm_up.operations))
    ways = {gist: WayOnWall(gist, calculation, 0) for gist, calculation in possible.items()}
    # The wall has the class's own wording, and also its ways through fractions or below zero.
    ways |= {gist: WayOnWall(gist, min(own, key=_dice), len(own)) for gist, own in wordings.items()}
    shown = [ways.pop(gist) for gist in warm_up.revealed if gist in ways]
    hidden = sorted(ways.values(), key=lambda way: (not way.finders, _dice(way.calculation)))
    return Board(shown, hidden, len({pupil for pupil, *_ in sent}))


def is_finished(warm_up: WarmUp) -> bool:
    """Every way is on the wall, so there is none left to send."""
    return bool(warm_up.revealed) and not board_of(warm_up).hidden


def board_revision(warm_up: WarmUp) -> str:
    """Changes whenever the board does."""
    return f"{warm_up.uid}:{len(warm_up.revealed)}:{warm_up.sent.count()}"


def _dice(calculation: Calculation) -> int:
    return len(numbers_of(calculation))
