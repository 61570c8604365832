"""Works out what the equals signs in an answer mean."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from games.arithmetic import marks, parser
from games.arithmetic.calculation import (
    Calculation,
    Combination,
    Number,
    Operation,
    Value,
    is_whole,
    numbers_of,
    value_of,
)
from games.arithmetic.characters import plain
from games.arithmetic.messages import Message, gettext_noop, say
from games.arithmetic.parser import Side, Unreadable

DECIMAL = say(gettext_noop("Dice show whole numbers. Check the dot or comma in your number."))


@dataclass(frozen=True)
class Claim:
    """The pupil says that `side` is worth as much as `said`."""

    side: Side
    said: Calculation

    @property
    def true(self) -> bool:
        return value_of(self.side.calculation) == value_of(self.said)


@dataclass(frozen=True)
class Line:
    """A calculation that takes dice and interim results, and gives one result."""

    side: Side
    claims: tuple[Claim, ...]
    result: Value | None  # as the pupil has it; None after a division by zero
    stated: bool  # the pupil wrote that result down

    @property
    def divides_by_zero(self) -> bool:
        written = [self.side.calculation, *(claim.said for claim in self.claims)]
        return any(value_of(calculation) is None for calculation in written)


@dataclass
class Reading:
    lines: list[Line] = field(default_factory=list)  # up to the fault, if there is one
    chained: bool = False
    fault: Message | None = None


def read(text: str) -> Reading:
    """A dot or comma between numbers means whatever makes the most sense of the answer."""
    text = plain(text)
    best = _read(text)
    for respelled, bare_times in marks.respellings(text):
        if not any(_doubts(best)):
            break
        other = _read(respelled)
        if bare_times and not best.fault and not any(_doubts(other)) and other.lines[-1].stated:
            # 3.4 is a number to anyone else, so it earns nothing as 3 × 4. Nor is it a slip.
            return Reading(fault=DECIMAL)
        if not bare_times and not other.fault and _doubts(other) < _doubts(best):
            best = other
    return best


def _doubts(reading: Reading) -> tuple[bool, int, int]:
    """What speaks against a reading: a fault, false results, and calculations left hanging."""
    false = [claim for line in reading.lines for claim in line.claims if not claim.true]
    odd = sum(
        isinstance(value_of(claim.said), Fraction)
        and not isinstance(value_of(claim.side.calculation), Fraction)
        for claim in false
    )
    hanging = sum(
        not line.stated
        and (
            isinstance(following.side.calculation, Number)
            or line.result not in numbers_of(following.side.calculation)
        )
        for line, following in pairwise(reading.lines)
    )
    return bool(reading.fault), len(false) + odd, hanging


def _read(text: str) -> Reading:
    reading = Reading()
    unspent: Counter[Value | None] = Counter()
    statements = list(parser.statements(text))
    try:
        for position, statement in enumerate(statements, start=1):
            sides = parser.sides(statement)
            lone_number = len(sides) == 1 and isinstance(sides[0].calculation, Number)
            if lone_number and position < len(statements):
                raise Unreadable(parser.NO_SIGN)
            lines = _lines(sides)
            reading.chained |= len(lines) > 1
            for line in lines:
                line = _with_fractions(line, unspent)
                _refuse_odd_numbers(line, reading.lines)
                reading.lines.append(line)
                unspent[line.result] += 1
    except Unreadable as error:
        reading.fault = error.message
    return reading


def _lines(sides: list[Side]) -> list[Line]:
    """One statement is one line, unless its equals signs are chained."""
    if len(sides) > 1 and isinstance(sides[0].calculation, Number):
        announced, *sides = sides
        if isinstance(sides[0].calculation, Number):
            sides.insert(0, announced)
        elif value_of(sides[0].calculation) == value_of(announced.calculation):
            sides.insert(1, announced)
        else:
            sides.append(announced)
    lines = []
    start = last = sides[0]
    claims: list[Claim] = []
    for side in sides[1:]:
        carried = _carried_result(last, side.calculation)
        if carried is None:
            claims += _claims(last, side.calculation)
        else:
            lines.append(Line(start, (*claims, Claim(last, carried)), value_of(carried), True))
            start, claims = side, []
        last = side
    result = value_of(last.calculation)
    stated = last is not start and _is_result(last.calculation, result)
    return [*lines, Line(start, tuple(claims), result, stated)]


def _carried_result(before: Side, after: Calculation) -> Calculation | None:
    """In 2 + 3 = 5 + 7, the 5. None if `after` is a result or says the same again."""
    worth = value_of(before.calculation)
    if isinstance(after, Number) or _is_result(after, worth):
        return None
    equal = value_of(after) == worth
    simplified = _simplified(before.calculation, after) is not None
    if equal and simplified:
        return None
    opening: Calculation = after
    while isinstance(opening, Combination):
        opening = opening.left
        if _is_result(opening, worth) and value_of(opening) == worth:
            return opening
    if equal or simplified or worth in numbers_of(after):
        return None
    return opening if _simplified(before.left_to_right, after) is None else None


def _is_result(calculation: Calculation, worth: Value | None) -> bool:
    """3/2 is a number where a fraction is due, and a division anywhere else."""
    if isinstance(calculation, Number):
        return True
    return isinstance(worth, Fraction) and _is_quotient(calculation)


def _is_quotient(calculation: Combination) -> bool:
    sides = (calculation.left, calculation.right)
    return calculation.operation is Operation.DIVIDE and all(isinstance(s, Number) for s in sides)


def _claims(before: Side, after: Calculation) -> list[Claim]:
    parts = None if isinstance(after, Number) else _simplified(before.calculation, after)
    return parts or [Claim(before, after)]


def _simplified(before: Calculation, after: Calculation) -> list[Claim] | None:
    """If `after` is `before` with some parts worked out, what it says about those parts."""
    if isinstance(before, Number):
        return [] if before == after else None
    if isinstance(after, Number):
        return [Claim(Side(before, before), after)]
    if before.operation is not after.operation:
        return None
    left, right = _simplified(before.left, after.left), _simplified(before.right, after.right)
    return None if left is None or right is None else left + right


def _with_fractions(line: Line, unspent: Counter[Value | None]) -> Line:
    """Read 3/2 as one number where it is an interim result."""

    def take(top: Calculation, bottom: Calculation) -> Number | None:
        if not (isinstance(top, Number) and isinstance(bottom, Number) and bottom.value > 1):
            return None
        fraction = Fraction(top.value, bottom.value)
        if fraction.denominator != bottom.value or not unspent[fraction]:
            return None
        unspent[fraction] -= 1
        return Number(fraction)

    def rewrite(part: Calculation) -> Calculation:
        if isinstance(part, Number):
            return part
        match part:
            case Combination(top, Operation.DIVIDE, bottom) if fraction := take(top, bottom):
                return fraction
            # 4 × 3/2 was parsed as (4 × 3) / 2.
            case Combination(
                Combination(factor, Operation.MULTIPLY, top), Operation.DIVIDE, bottom
            ) if fraction := take(top, bottom):
                return Combination(rewrite(factor), Operation.MULTIPLY, fraction)
        return Combination(rewrite(part.left), part.operation, rewrite(part.right))

    calculation = rewrite(line.side.calculation)
    if calculation == line.side.calculation:
        return line
    return Line(Side(calculation, calculation), line.claims, line.result, line.stated)


def _refuse_odd_numbers(line: Line, earlier: list[Line]) -> None:
    """No die is negative or fractional, so only an earlier result can be."""
    results = {each.result for each in earlier}
    for number in numbers_of(line.side.calculation):
        if not is_whole(number) and number not in results:
            raise Unreadable(parser.MINUS if number < 0 else DECIMAL)
