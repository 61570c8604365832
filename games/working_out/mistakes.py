"""Names the kind of slip in a false step."""

from collections.abc import Callable
from enum import StrEnum
from itertools import zip_longest

from games.arithmetic.calculation import Operation, Step, apply, is_whole


class Mistake(StrEnum):
    """A slip gets the first of these that fits."""

    WRONG_OPERATION = "wrong_operation"
    NEIGHBOUR_FACT = "neighbour_fact"
    SMALLER_FROM_LARGER = "smaller_from_larger"
    LOST_CARRY = "lost_carry"
    SWAPPED_DIGITS = "swapped_digits"
    OFF_BY_ONE = "off_by_one"


def mistake_in(step: Step) -> Mistake | None:
    """`step.result` is what the pupil said. None if that is right, or fits no kind."""
    result = apply(step.left, step.operation, step.right)
    if result is None or result == step.result:
        return None
    if not all(map(is_whole, (step.left, step.right, step.result))):
        return None
    if not is_whole(result):
        if _wrong_operation(step):
            return Mistake.WRONG_OPERATION
        turned_round = step.operation is Operation.SUBTRACT and step.result == -result
        return Mistake.SMALLER_FROM_LARGER if turned_round else None
    return next((mistake for mistake, fits in _TESTS.items() if fits(step)), None)


def _result(step: Step) -> int:
    return int(apply(step.left, step.operation, step.right) or 0)


def _columns(step: Step) -> list[tuple[int, int]]:
    """The digits of both numbers, from the ones up."""
    digits = (map(int, reversed(str(number))) for number in (step.left, step.right))
    return [(upper, lower) for upper, lower in zip_longest(*digits, fillvalue=0)]


def _wrong_operation(step: Step) -> bool:
    # Children take the smaller from the larger, whichever stands first.
    smaller, larger = sorted((step.left, step.right))
    others = (operation for operation in Operation if operation is not step.operation)
    return any(apply(larger, operation, smaller) == step.result for operation in others)


def _neighbour_fact(step: Step) -> bool:
    off = abs(step.result - _result(step))
    if step.operation is Operation.MULTIPLY:
        return off in (step.left, step.right)
    return step.operation is Operation.DIVIDE and off == 1


def _smaller_from_larger(step: Step) -> bool:
    return step.operation is Operation.SUBTRACT and step.result == sum(
        abs(upper - lower) * 10**place for place, (upper, lower) in enumerate(_columns(step))
    )


def _lost_carry(step: Step) -> bool:
    """One carry or more was left out. In taking away, that is the ten which was broken up."""
    if step.operation is Operation.MULTIPLY:
        smaller, larger = sorted((int(step.left), int(step.right)))
        if not smaller < 10 <= larger:
            return False
        totals = [int(digit) * smaller for digit in reversed(str(larger))]
    elif step.operation is Operation.DIVIDE:
        return False
    else:
        sign = 1 if step.operation is Operation.ADD else -1
        totals = [upper + sign * lower for upper, lower in _columns(step)]
    # What is left of the pupil's number once these columns are written, for each carry so far.
    carries, said = {0}, int(step.result)
    for total in totals:
        said, digit = divmod(said, 10)
        sums = [total + carry for carry in carries if (total + carry) % 10 == digit]
        carries = {carry for column in sums for carry in (column // 10, 0)}
    return said in carries


def _swapped_digits(step: Step) -> bool:
    right, said = str(_result(step)), str(step.result)
    moved = sum(ours != theirs for ours, theirs in zip_longest(right, said))
    return sorted(right) == sorted(said) and moved == 2


def _off_by_one(step: Step) -> bool:
    return not step.operation.goes_first and abs(step.result - _result(step)) == 1


_TESTS: dict[Mistake, Callable[[Step], bool]] = {
    Mistake.WRONG_OPERATION: _wrong_operation,
    Mistake.NEIGHBOUR_FACT: _neighbour_fact,
    Mistake.SMALLER_FROM_LARGER: _smaller_from_larger,
    Mistake.LOST_CARRY: _lost_carry,
    Mistake.SWAPPED_DIGITS: _swapped_digits,
    Mistake.OFF_BY_ONE: _off_by_one,
}
