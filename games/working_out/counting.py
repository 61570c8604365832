"""Counts along with a pupil who cannot do a step, and stops just before its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from games.arithmetic.calculation import Operation
from games.working_out.products import LARGEST_TABLE
from games.working_out.way import Task, places, unit_of

MOST_BEADS = 11
# What fits one row on a phone, where a bead takes its digits and one more.
_ROW = 34


@dataclass(frozen=True)
class Bead:
    """How far we have counted, and the number reached. One of them is None in the last bead."""

    counted: str | None
    reached: int | None


Trail = tuple[Bead, ...]


def trails(task: Task, secret: int | None = None) -> list[Trail]:
    """One or two trails. The last ends in a hop of 1, which every pupil can do.

    They leave out `secret`: counting up to 8 × 8 must not show the result of 7 × 8.
    """
    if isinstance(task.fact.result, Fraction):
        return []
    found = [_shortened(trail, secret) for trail in _trails(task)]
    if not found or len(found[-1]) < 2:
        found.append(_run_up(task.result, secret))
    return [trail for trail in found if len(trail) > 1]


def _shortened(trail: Trail, secret: int | None) -> Trail:
    while any(bead.reached == secret for bead in trail[:-1]) or not _fits(trail):
        trail = trail[1:]
    return trail


def _fits(trail: Trail) -> bool:
    digits = (max(len(str(bead.reached or "")), len(bead.counted or ""), 2) for bead in trail)
    return len(trail) <= 2 or sum(digits) + len(trail) <= _ROW


def _trails(task: Task) -> list[Trail]:
    fact = task.counted_as or task.fact
    left, right = fact.left, fact.right
    if task.result < 0:
        return _walks(left, right, -1)
    if 0 in (left, right, task.result) or (fact.operation.goes_first and 1 in (left, right)):
        return []
    match fact.operation:
        case Operation.ADD:
            found = _walks(max(left, right), min(left, right), 1)
        case Operation.SUBTRACT if task.as_gap:
            found = [_tally(right, 1, _in_ones(_hops(task.result)))]
        case Operation.SUBTRACT:
            found = _walks(left, right, -1)
        case Operation.MULTIPLY:
            # Ten rows of 7 are easier counted as 7 tens.
            turned = left == 10 or len(_hops(left)) >= MOST_BEADS
            count, size = (right, left) if turned else (left, right)
            hops = [1] * count if count <= LARGEST_TABLE else _hops(count)
            rows = [Bead(str(row), row * size) for row in accumulate(hops)]
            last = hops[-1] * size
            found = [(*rows[:-1], Bead(str(count), None)), _walks(task.result - last, last, 1)[-1]]
        case Operation.DIVIDE:
            found = [_tally(0, right, _in_ones(_hops(task.result)))]
    return found


def _hops(amount: int) -> list[int]:
    """23 is 10, 10, 1, 1, 1."""
    return [unit_of(part) for part in places(amount) for _ in range(part // unit_of(part))]


def _in_ones(hops: list[int]) -> list[int]:
    """Breaks up the last hop until it is 1."""
    return hops if hops[-1] == 1 else _in_ones(hops[:-1] + [hops[-1] // 10] * 10)


def _walks(start: int, amount: int, sign: int) -> list[Trail]:
    hops = _hops(amount)
    choices = [hops] if hops[-1] == 1 else [hops, _in_ones(hops)]
    return [_walk(start, choice, sign) for choice in choices]


def _walk(start: int, hops: Sequence[int], sign: int) -> Trail:
    mark = "+" if sign > 0 else "−"
    beads = [Bead(f"{mark}{gone}", start + sign * gone) for gone in accumulate(hops)]
    return (Bead("", start), *beads[:-1], Bead(beads[-1].counted, None))


def _tally(start: int, size: int, hops: Sequence[int]) -> Trail:
    """The result is how many hops it takes."""
    beads = [Bead(str(gone), start + gone * size) for gone in accumulate(hops)]
    first = [Bead("", start)] if start else []
    return (*first, *beads[:-1], Bead(None, beads[-1].reached))


def _run_up(result: int, secret: int | None) -> Trail:
    before = range(result - 3, result)
    if result < 3 or secret in before:
        before = range(result + 3, result, -1)
    return (*(Bead("", number) for number in before), Bead("", None))
