"""What we tell a child about an answer. A false step never comes with its right result."""

from fractions import Fraction

from games.arithmetic.calculation import (
    Calculation,
    Combination,
    Number,
    Operation,
    Operations,
    Step,
    Value,
    apply,
    value_of,
)
from games.arithmetic.lines import Claim, Line
from games.arithmetic.messages import Message, gettext_noop, say

TOO_LONG = say(gettext_noop("That is too long. Try a shorter way."))
BY_ZERO = say(gettext_noop("You cannot divide by 0. Try another way."))


def cracked(code: int) -> Message:
    return say(gettext_noop("That makes %(code)s. You cracked the code!"), code=code)


def not_rolled(number: Value) -> Message:
    return say(gettext_noop("There is no %(number)s on your dice."), number=number)


def result_reused(number: Value) -> Message:
    template = gettext_noop("You have already used your %(number)s. Each result counts only once.")
    return say(template, number=number)


def die_reused(number: Value) -> Message:
    template = gettext_noop("You used the %(number)s too often. Each die counts only once.")
    return say(template, number=number)


def forbidden(operation: Operation, allowed: Operations) -> Message:
    template = gettext_noop("%(sign)s is not allowed this time. You may use: %(allowed)s")
    return say(template, sign=operation, allowed=allowed)


def missing(operation: Operation, code: int, *, written: bool) -> Message:
    if written:
        template = gettext_noop(
            "That makes %(code)s, but your %(sign)s changes nothing. Find a way where it helps."
        )
    else:
        template = gettext_noop("That makes %(code)s, but this time you must use %(sign)s.")
    return say(template, sign=operation, code=code)


def needs_brackets(line: Line) -> Message:
    template = gettext_noop(
        "You worked from left to right, but %(times)s and %(divide)s come first. "
        "Use brackets: %(calculation)s"
    )
    return say(
        template,
        times=Operation.MULTIPLY,
        divide=Operation.DIVIDE,
        calculation=line.side.left_to_right,
    )


def unchain(lines: list[Line]) -> Message:
    template = gettext_noop("Both sides of = must be worth the same. Write it like this: %(steps)s")
    steps = tuple((line.side.calculation, line.result if line.stated else None) for line in lines)
    return say(template, steps=steps)


def false_claim(claim: Claim) -> Message:
    calculation, said = claim.side.calculation, value_of(claim.said)
    if said == value_of(claim.side.left_to_right):
        template = gettext_noop(
            "Check %(calculation)s. You worked from left to right, "
            "but %(times)s and %(divide)s come first."
        )
        return say(
            template, calculation=calculation, times=Operation.MULTIPLY, divide=Operation.DIVIDE
        )
    if isinstance(claim.said, Number) and isinstance(calculation, Combination):
        return false_result(calculation, claim.said.value)
    template = gettext_noop("%(left)s is not the same as %(right)s. Check both sides of the =.")
    return say(template, left=calculation, right=claim.said)


def false_result(calculation: Calculation, said: Value) -> Message:
    step = as_step(calculation, said)
    if step and (error := _named_error(step)):
        return error
    return does_not_make(calculation, said)


def does_not_make(calculation: Calculation, said: Value) -> Message:
    template = gettext_noop("%(calculation)s does not make %(number)s. Work it out again.")
    return say(template, calculation=calculation, number=said)


def not_the_code(line: Line, code: int) -> Message:
    """For a last line that says nothing false, but is not worth the code."""
    calculation = line.side.calculation
    if isinstance(calculation, Number):
        template = gettext_noop("That is %(number)s, but the code is %(code)s.")
    elif line.stated:
        template = gettext_noop("Yes, that makes %(number)s. But the code is %(code)s.")
    else:
        return false_result(calculation, code)
    assert line.result is not None  # a division by zero is reported first
    return say(template, number=line.result, code=code)


def as_step(calculation: Calculation, result: Value) -> Step | None:
    match calculation:
        case Combination(Number(left), operation, Number(right)):
            return Step(left, operation, right, result)
    return None


def _named_error(step: Step) -> Message | None:
    truth = apply(step.left, step.operation, step.right)
    swapped = apply(step.right, step.operation, step.left) == step.result
    if truth is None or step.result < 0 or isinstance(step.result, Fraction):
        return None  # this pupil knows such numbers and merely miscalculated
    if step.operation is Operation.SUBTRACT and truth < 0:
        template = gettext_noop(
            "%(right)s is more than %(left)s, so taking it away goes below 0. The order matters."
        )
    elif step.operation is Operation.DIVIDE and swapped:
        template = gettext_noop(
            "%(left)s %(sign)s %(right)s is not the same as %(right)s %(sign)s %(left)s. "
            "The order matters when you divide."
        )
    elif step.operation is Operation.DIVIDE and 0 < truth < 1:
        template = gettext_noop(
            "%(right)s does not fit into %(left)s. It is too big. The order matters."
        )
    elif step.operation is Operation.DIVIDE and isinstance(truth, Fraction):
        template = gettext_noop(
            "%(right)s does not fit into %(left)s exactly. Something is left over."
        )
    else:
        return None
    return say(template, left=step.left, sign=step.operation, right=step.right)
