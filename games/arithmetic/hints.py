"""What a ladder of hints can reveal, as plain data. The wording belongs to whoever shows it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from typing import Any, Self

from games.arithmetic.calculation import (
    ALL,
    Calculation,
    Combination,
    Number,
    Operation,
    Operations,
    Step,
    is_whole,
    value_of,
)
from games.arithmetic.checker import sound_results
from games.arithmetic.solver import shared, solve
from games.arithmetic.tracing import Trace, unspent_dice


class OwnSteps(StrEnum):
    NONE = "none"
    LEAD_ON = "lead_on"
    DEAD_END = "dead_end"
    DETOUR = "detour"  # they lead to the code, but with more dice than it takes


@dataclass(frozen=True)
class Ladder:
    own_steps: OwnSteps
    solvable: bool
    dice_count: int  # in the whole way
    numbers: tuple[int, ...]  # the dice and own results to use from here
    steps: tuple[Step, ...]  # still to do
    way: tuple[Step, ...]  # the own steps that feed it, then those still to do

    def to_json(self) -> dict[str, Any]:
        return {
            "own_steps": self.own_steps.value,
            "solvable": self.solvable,
            "dice_count": self.dice_count,
            "numbers": list(self.numbers),
            "steps": _steps_to_json(self.steps),
            "way": _steps_to_json(self.way),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            own_steps=OwnSteps(data["own_steps"]),
            solvable=data["solvable"],
            dice_count=data["dice_count"],
            numbers=tuple(data["numbers"]),
            steps=_steps_from_json(data["steps"]),
            way=_steps_from_json(data["way"]),
        )


def ladder(
    dice: Sequence[int],
    code: int,
    *,
    operations: Operations = ALL,
    must_use: Operation | None = None,
    steps_text: str = "",
    fewest: bool = False,
) -> Ladder:
    results = sound_results(steps_text, dice, operations=operations)
    own_steps = OwnSteps.DEAD_END if results else OwnSteps.NONE
    fresh = solve(dice, code, operations=operations, must_use=must_use)
    if fresh is None:
        return Ladder(own_steps, False, 0, (), (), ())
    for onward in _ways_on(results, unspent_dice(dice, results), code, operations, must_use):
        if not fewest or onward.dice_count == len(fresh.dice):
            return onward
        own_steps = OwnSteps.DETOUR
    return Ladder(own_steps, True, len(fresh.dice), fresh.dice, fresh.steps, fresh.steps)


def _ways_on(
    results: list[Trace],
    dice: list[int],
    code: int,
    operations: Operations,
    must_use: Operation | None,
) -> Iterator[Ladder]:
    """Ways that need one of the pupil's results: the fewest steps to go, then the fewest dice."""
    ways = shared.ways(operations)
    usable = [each for each in results if all(is_whole(step.result) for step in each.steps)]
    pieces = usable + [Trace(Number(die), die) for die in sorted(dice)]
    for size in range(1, len(pieces) + 1):
        found = []
        for chosen in combinations(pieces, size):
            own = tuple(step for piece in chosen for step in piece.steps)
            numbers = tuple(sorted(int(piece.value or 0) for piece in chosen))
            if not own or not ways.reach.makes(numbers, code):
                continue
            met = any(must_use in piece.operations for piece in chosen)
            for way in ways.simplest(numbers, code, None if met else must_use):
                if not way.has_idle_step and not _undoes(way.calculation):
                    count = sum(len(piece.taken) for piece in chosen)
                    rest = way.solution
                    hint = Ladder(
                        OwnSteps.LEAD_ON, True, count, rest.dice, rest.steps, own + rest.steps
                    )
                    found.append(((count, way.cost), hint))
        yield from (hint for _, hint in sorted(found, key=lambda entry: entry[0]))


def _undoes(calculation: Calculation) -> bool:
    """5 + 7 − 7 mentions a 7, but has no use for it."""
    if isinstance(calculation, Number):
        return False
    sides = (calculation.left, calculation.right)
    return any(
        _undoes(inner)
        or (
            isinstance(inner, Combination)
            and inner.operation.goes_first == calculation.operation.goes_first
            and {value_of(inner.left), value_of(inner.right)}
            == {value_of(other), value_of(calculation)}
        )
        for inner, other in (sides, sides[::-1])
    )


def _steps_to_json(steps: Sequence[Step]) -> list[list[int | str]]:
    return [[int(s.left), s.operation.value, int(s.right), int(s.result)] for s in steps]


def _steps_from_json(rows: Sequence[Sequence[Any]]) -> tuple[Step, ...]:
    return tuple(Step(left, Operation(sign), right, result) for left, sign, right, result in rows)
