"""Which kinds of slip the tries at one question show, and which they could have shown."""

from collections.abc import Iterator
from functools import lru_cache

from games.arithmetic.calculation import Operation, Step, apply, is_whole
from games.working_out.mistakes import Mistake, mistake_in
from practice.attempts.tries import Try, gave_results, read_step


def slip_marks(one: Try) -> Iterator[str]:
    if not gave_results(one):
        return
    for step in (*one.steps, *one.slips):
        yield from _marks_of(*step)


@lru_cache(maxsize=8192)
def _marks_of(*stored: str) -> tuple[str, ...]:
    step = read_step(stored)
    marks = [f"could:{mistake}" for mistake in _possible_in(step)]
    if apply(step.left, step.operation, step.right) != step.result:
        marks.append("slip")
        if mistake := mistake_in(step):
            marks += [f"slip:{mistake}", f"could:{mistake}"]
    return tuple(marks)


def _possible_in(step: Step) -> Iterator[Mistake]:
    """Nobody loses a carry in 3 + 4, so getting that right is no sign of a cure."""
    result = apply(step.left, step.operation, step.right)
    yield Mistake.WRONG_OPERATION
    if result is None or not all(map(is_whole, (step.left, step.right, result))):
        return
    yield Mistake.NEIGHBOUR_FACT if step.operation.goes_first else Mistake.OFF_BY_ONE
    left, right = int(step.left), int(step.right)
    if step.operation is Operation.SUBTRACT and left % 10 < right % 10:
        yield Mistake.SMALLER_FROM_LARGER
    if step.operation is Operation.ADD and left % 10 + right % 10 >= 10 <= max(left, right):
        yield Mistake.LOST_CARRY
    if result > 10 and result % 10 and result % 11:
        yield Mistake.SWAPPED_DIGITS
