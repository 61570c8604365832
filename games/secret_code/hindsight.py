"""What a roll would have allowed, and what a player made of a whole game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.arithmetic.calculation import Operation, Operations
from games.arithmetic.checker import Verdict, check
from games.arithmetic.solver import Solution, fewest_dice, solve
from games.secret_code.house_rules import DICE
from games.secret_code.state import Outcome, Play


class Better(NamedTuple):
    play: Play
    code: int
    solution: Solution


def easiest_code(roll: Sequence[int], codes: Sequence[int], operations: Operations) -> int:
    """The one that takes the fewest dice. The first, if they tie or none can be cracked."""
    return min(codes, key=lambda code: fewest_dice(roll, code, operations=operations) or DICE + 1)


def better_way(play: Play, operations: Operations) -> Better | None:
    """After a crack, a way with fewer dice by either path. After giving up, any way."""
    if play.outcome is Outcome.SKIPPED:
        return None
    code = easiest_code(play.roll, (play.code, *play.codes), operations)
    solution = solve(play.roll, code, operations=operations)
    if solution is None or (play.cracked and len(solution.dice) >= len(play.spent)):
        return None
    return Better(play, code, solution)


def verdict_on(play: Play) -> Verdict:
    return check(play.answer, play.roll, play.code)


@dataclass(frozen=True)
class Review:
    cracks: int
    with_fewest: int
    best_turn: int  # the most cracks in one
    operations: Counter[Operation]  # in how many cracks each did work
    finest: Play | None  # the crack with the most operations, among those that wasted no die
    lesson: Better | None  # the shortest way that was missed


def review(turns: Iterable[Sequence[Play]], operations: Operations) -> Review:
    cracks: list[Play] = []
    missed: dict[Play, Better] = {}
    best_turn = 0
    for turn in turns:
        cracked = [play for play in turn if play.cracked]
        cracks += cracked
        best_turn = max(best_turn, len(cracked))
        missed |= {play: way for play in turn if (way := better_way(play, operations))}
    worked = {play: verdict_on(play).operations for play in cracks}
    thrifty = [play for play in cracks if play not in missed]
    return Review(
        cracks=len(cracks),
        with_fewest=len(thrifty),
        best_turn=best_turn,
        operations=Counter(operation for play in cracks for operation in worked[play]),
        finest=max(
            (play for play in thrifty if worked[play]),
            key=lambda play: len(worked[play]),
            default=None,
        ),
        lesson=min(
            missed.values(),
            key=lambda way: (way.play.cracked, len(way.solution.dice)),
            default=None,
        ),
    )
