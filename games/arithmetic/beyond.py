"""Steps beyond the whole numbers. Only some questions have a key for them on their pad."""

import re
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction

from games.arithmetic.calculation import (
    Calculation,
    Combination,
    Number,
    Operation,
    Step,
    apply,
    steps_of,
    tidy,
)
from games.arithmetic.characters import plain
from games.arithmetic.checker import MAX_LENGTH
from games.arithmetic.printer import show_step


class Beyond(StrEnum):
    NEGATIVE = "negative"
    FRACTION = "fraction"


_NUMBER = r" *\(?(-?[0-9]{1,9}(?:/0*[1-9][0-9]{0,8})?)\)? *"
_UNWORKED = re.compile(f"{_NUMBER}([-+*/]){_NUMBER}")
_STEP = re.compile(f"{_UNWORKED.pattern}={_NUMBER}")


def beyond_in(calculation: Calculation) -> Beyond | None:
    for step in steps_of(calculation):
        if step.result < 0:
            return Beyond.NEGATIVE
        if isinstance(step.result, Fraction):
            return Beyond.FRACTION
    return None


def read_steps(text: str) -> tuple[Step, ...]:
    """Tapped steps, such as "6/4=3/2; 3/2*8=12", true or not. Empty for any other text.

    Each has one sign, so a second stroke makes a fraction, in whatever terms.
    """
    if len(text) > MAX_LENGTH:
        return ()
    steps = []
    for part in re.split("[;,]", plain(text)):
        if not (found := _STEP.fullmatch(part)):
            return ()
        left, right, result = (tidy(Fraction(found[place])) for place in (1, 3, 4))
        steps.append(Step(left, Operation(found[2]), right, result))
    return tuple(steps)


def read_unworked(text: str) -> Step | None:
    """A step that waits for its result, such as "3/2*8". It comes back with the true one."""
    if not (found := _UNWORKED.fullmatch(plain(text[:MAX_LENGTH]))):
        return None
    left, right = tidy(Fraction(found[1])), tidy(Fraction(found[3]))
    result = apply(left, Operation(found[2]), right)
    return None if result is None else Step(left, Operation(found[2]), right, result)


def is_true(step: Step) -> bool:
    return apply(step.left, step.operation, step.right) == step.result


def without_result(step: Step) -> Combination:
    return Combination(Number(step.left), step.operation, Number(step.right))


def for_checker(steps: Iterable[Step]) -> str:
    """It knows an interim fraction again only in its lowest terms."""
    return "; ".join(map(show_step, steps))
