"""Writes calculations the way a class writes them."""

from enum import StrEnum

from games.arithmetic.calculation import (
    Calculation,
    Combination,
    Number,
    Operation,
    Step,
    Value,
    is_whole,
)


class Notation(StrEnum):
    CROSS = "cross"
    DOT = "dot"


_SYMBOLS = {
    Notation.CROSS: dict(zip(Operation, "+−×÷", strict=True)),
    Notation.DOT: dict(zip(Operation, "+−·:", strict=True)),
}


def symbol(operation: Operation, notation: Notation = Notation.CROSS) -> str:
    return _SYMBOLS[notation][operation]


def show_number(number: Value) -> str:
    return str(number).replace("-", "−")


def show(calculation: Calculation, notation: Notation = Notation.CROSS) -> str:
    """One line, with just the brackets it takes to read the same steps back."""
    if isinstance(calculation, Number):
        return show_number(calculation.value)
    left, right = show(calculation.left, notation), show(calculation.right, notation)
    if brackets_left(calculation):
        left = f"({left})"
    if brackets_right(calculation):
        right = f"({right})"
    return f"{left} {symbol(calculation.operation, notation)} {right}"


def show_step(step: Step, notation: Notation = Notation.CROSS) -> str:
    question = Combination(Number(step.left), step.operation, Number(step.right))
    return f"{show(question, notation)} = {show_number(step.result)}"


def brackets_left(whole: Combination) -> bool:
    if isinstance(whole.left, Number):
        return False
    return whole.operation.goes_first and not whole.left.operation.goes_first


def brackets_right(whole: Combination) -> bool:
    if isinstance(whole.right, Number):
        return not is_whole(whole.right.value)
    return whole.operation.goes_first or not whole.right.operation.goes_first
