"""Finds the way to the code that goes on from what is on the pad."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, takewhile

from games.arithmetic import parser
from games.arithmetic.calculation import (
    ALL,
    Calculation,
    Combination,
    Number,
    Operation,
    Operations,
    in_order,
    is_whole,
    numbers_of,
    operations_of,
    steps_of,
)
from games.arithmetic.characters import plain
from games.arithmetic.checker import MAX_LENGTH, check, sound_results
from games.arithmetic.printer import show
from games.arithmetic.reach import selections
from games.arithmetic.solver import shared, solve
from games.arithmetic.tracing import Trace, unspent_dice

_WORKED_OUT = re.compile(r"= *[0-9]+$")
_TOKEN = re.compile(r"[0-9]+|\S")
# Dice after a line's last sign, before the rest is left to the solver. Four take 20 times as long.
_MOST_IN_GAP = 3


@dataclass(frozen=True)
class Search:
    """What a question asks for."""

    dice: Sequence[int]
    code: int
    operations: Operations = ALL
    must_use: Operation | None = None
    fewest: bool = False
    all_dice: bool = False

    def from_start(self) -> Calculation | None:
        found = solve(
            self.dice,
            self.code,
            operations=self.operations,
            must_use=self.must_use,
            all_dice=self.all_dice,
        )
        return found.calculation if found else None


@dataclass(frozen=True)
class WayOn:
    calculation: Calculation  # of numbers on the pad
    own: tuple[int, ...]  # those of them that the pupil worked out
    dice_count: int
    must_use: Operation | None  # unless the own steps have used it


def worked_out(text: str) -> str:
    """The steps at the start of the text for which the pupil has written a result."""
    return "; ".join(takewhile(_WORKED_OUT.search, parser.statements(plain(text[:MAX_LENGTH]))))


def on_the_pad(search: Search, steps: str) -> list[Trace]:
    """The unspent results, then the unspent dice."""
    results = sound_results(steps, search.dice, operations=search.operations)
    dice = [Trace(Number(die), die) for die in sorted(unspent_dice(search.dice, results))]
    return [each for each in results if each.value is not None and is_whole(each.value)] + dice


def ways_on(search: Search, pad: list[Trace]) -> Iterator[WayOn]:
    """The fewest steps to go first; among those, ways that need the pupil's own results."""
    ways = shared.ways(search.operations)
    for size in range(1, len(pad) + 1):
        found = []
        for chosen in combinations(pad, size):
            count = sum(len(piece.taken) for piece in chosen)
            numbers = tuple(sorted(int(piece.value or 0) for piece in chosen))
            if search.all_dice and count < len(search.dice):
                continue
            if not ways.reach.makes(numbers, search.code):
                continue
            own = tuple(int(piece.value or 0) for piece in chosen if piece.steps)
            met = any(search.must_use in piece.operations for piece in chosen)
            must_use = None if met else search.must_use
            for way in ways.simplest(numbers, search.code, must_use):
                rank = way.has_idle_step, not own, count, way.cost
                found.append((rank, WayOn(way.calculation, own, count, must_use)))
        yield from (way for _, way in sorted(found, key=lambda entry: entry[0]))


def tokens_of(line: str) -> list[str]:
    return _TOKEN.findall(plain(line[:MAX_LENGTH]))


def numbers_in(tokens: Sequence[str]) -> list[int]:
    return [int(token) for token in tokens if token.isdecimal()]


def finish_line(search: Search, line: list[str], most_dice: int) -> Calculation | None:
    """A way that starts as the line does, though it may need more brackets in front."""
    used = Counter(numbers_in(line))
    if not used <= Counter(search.dice):
        return None
    free = tuple(sorted((Counter(search.dice) - used).elements()))
    least = len(free) if search.all_dice else 0
    for more in range(least, min(len(free), most_dice - used.total()) + 1):
        found = (way for way in _endings(search, line, free, more) if _is_right(search, way))
        if best := min(found, key=lambda way: _effort(way, line), default=None):
            return best
    return None


def lacks_brackets(way: Calculation, line: list[str]) -> bool:
    return _brackets_in_front(tokens_of(show(way))) > _brackets_in_front(line)


def _brackets_in_front(tokens: list[str]) -> int:
    return len(list(takewhile("(".__eq__, tokens)))


def _effort(way: Calculation, line: list[str]) -> tuple[bool, int, int]:
    largest = max((int(step.result) for step in steps_of(way)), default=0)
    return lacks_brackets(way, line), show(way).count("("), largest


def _endings(
    search: Search, line: list[str], free: tuple[int, ...], more: int
) -> Iterator[Calculation]:
    """Close the line with some of `more` dice, and let the solver go on with the others."""
    ways = shared.ways(search.operations)
    for in_gap in range(min(more, _MOST_IN_GAP) + 1):
        for filling in selections(free, in_gap):
            others = tuple(sorted((Counter(free) - Counter(filling)).elements()))
            for start in _closed(search, line, filling):
                steps = steps_of(start)
                value = int(steps[-1].result if steps else numbers_of(start)[0])
                for rest in selections(others, more - in_gap):
                    numbers = tuple(sorted((value, *rest)))
                    if not ways.reach.makes(numbers, search.code):
                        continue
                    for must_use in dict.fromkeys((None, search.must_use)):
                        for way in ways.simplest(numbers, search.code, must_use):
                            if whole := _led_by(start, value, way.calculation):
                                yield whole


def _closed(search: Search, line: list[str], filling: tuple[int, ...]) -> Iterator[Calculation]:
    """The line with these dice after it and its brackets closed, if every step is whole."""
    ways = shared.ways(search.operations)
    endings = [""]
    if filling:
        signs = in_order(search.operations) if line[-1][0] in "0123456789)" else [""]
        values = sorted(shared.whole_reach(search.operations).values(filling))
        gaps = (show(ways.simplest(filling, value, None)[0].calculation) for value in values)
        endings = [f"{sign}({plain(gap)})" for gap in gaps for sign in signs]
    closing = ")" * (line.count("(") - line.count(")"))
    for ending in endings:
        try:
            (side,) = parser.sides(" ".join(line) + ending + closing)
        except (parser.Unreadable, ValueError):
            return
        start, steps = side.calculation, steps_of(side.calculation)
        defined = len(steps) == len(numbers_of(start)) - 1
        whole = all(map(is_whole, (*numbers_of(start), *(step.result for step in steps))))
        if defined and whole and operations_of(start) <= search.operations:
            yield start


def _led_by(start: Calculation, value: int, way: Calculation) -> Calculation | None:
    """The way with `start` in place of its value, if that can be written first."""
    if isinstance(way, Number):
        return start if way.value == value else None
    if left := _led_by(start, value, way.left):
        return Combination(left, way.operation, way.right)
    if way.operation.commutes and (right := _led_by(start, value, way.right)):
        return Combination(right, way.operation, way.left)
    return None


def _is_right(search: Search, way: Calculation) -> bool:
    rules = search.operations
    return check(
        show(way), search.dice, search.code, operations=rules, must_use=search.must_use
    ).correct
