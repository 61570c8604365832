"""Follows each result back to the dice that went into it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.arithmetic.calculation import (
    NONE,
    Calculation,
    Combination,
    Number,
    Operations,
    Step,
    Value,
    apply,
    numbers_of,
    value_of,
    work_done,
)
from games.arithmetic.lines import Line


@dataclass(frozen=True)
class Trace:
    calculation: Calculation  # its numbers are those taken as dice
    value: Value | None  # as the pupil has it
    steps: tuple[Step, ...] = ()
    operations: Operations = NONE
    lines: tuple[Line, ...] = ()

    @property
    def taken(self) -> tuple[Value, ...]:
        return numbers_of(self.calculation)


def trace(lines: Sequence[Line]) -> list[Trace]:
    """The results that are unspent after these lines. That of the last line comes last."""
    unspent: list[Trace] = []
    for line in lines:
        claimed = {claim.side.calculation: value_of(claim.said) for claim in line.claims}
        claimed[line.side.calculation] = line.result
        found = _follow(line.side.calculation, claimed, unspent)
        unspent.append(replace(found, value=line.result, lines=(*found.lines, line)))
    return unspent


def trace_result(lines: Sequence[Line], dice: Sequence[int]) -> Trace:
    """What feeds the last line."""
    result = trace(lines)[-1]
    if Counter(result.taken) <= Counter(dice):
        return result
    # An abandoned step spends nothing, so the interim result that it took is still there.
    again = trace(_without_abandoned(lines))[-1]
    return again if Counter(again.taken) <= Counter(dice) else result


def written_steps(lines: Sequence[Line]) -> tuple[Step, ...]:
    return tuple(step for line in lines for step in trace([line])[0].steps)


def unspent_dice(dice: Sequence[int], traces: Sequence[Trace]) -> list[int]:
    left = list(dice)
    for each in traces:
        for number in each.taken:
            left.remove(int(number))
    return left


def _follow(
    part: Calculation, claimed: dict[Calculation, Value | None], unspent: list[Trace]
) -> Trace:
    if isinstance(part, Number):
        for position in reversed(range(len(unspent))):
            if unspent[position].value == part.value:
                return unspent.pop(position)
        return Trace(part, part.value)
    left, right = _follow(part.left, claimed, unspent), _follow(part.right, claimed, unspent)
    result = claimed.get(part, apply(left.value, part.operation, right.value))
    steps = left.steps + right.steps
    if left.value is not None and right.value is not None and result is not None:
        steps += (Step(left.value, part.operation, right.value, result),)
    return Trace(
        Combination(left.calculation, part.operation, right.calculation),
        result,
        steps,
        work_done(left.value, part.operation, right.value, left.operations, right.operations),
        left.lines + right.lines,
    )


def _without_abandoned(lines: Sequence[Line]) -> list[Line]:
    kept: list[Line] = []
    wanted: Counter[Value | None] = Counter([lines[-1].result])
    for line in reversed(lines):
        if wanted[line.result]:
            wanted[line.result] -= 1
            wanted.update(numbers_of(line.side.calculation))
            kept.insert(0, line)
    return kept
