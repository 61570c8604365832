"""Tells different ways to a code from the same way in other words."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod
from typing import NamedTuple

from games.arithmetic.calculation import Calculation, Number, Operation, Operations, Value, apply
from games.arithmetic.solver import shared


class _Form(NamedTuple):
    """A number, or a sum or product of parts that are sorted and each carry their own sign."""

    text: str
    value: Value
    parts: tuple[tuple[Operation, "_Form"], ...] = ()


_OPPOSITE = dict(zip(Operation, map(Operation, "-+/*"), strict=True))


def gist(calculation: Calculation) -> str:
    """The same for 3 + 4 and 4 + 3, for 9 − (5 − 2) and 9 + 2 − 5, and for 9 × 2 × 1 and 9 × 2.

    The calculation must not divide by zero.
    """
    return _form(calculation).text


def different_ways(
    dice: Sequence[int], code: int, operations: Operations
) -> dict[str, Calculation]:
    """By gist, the simplest wording of each way in whole steps. The easiest come first."""
    roll, ways = tuple(sorted(dice)), shared.ways(operations)
    found: dict[str, Calculation] = {}
    for size in range(1, len(roll) + 1):
        making = ways.reach.making(roll, size, code)
        every = (way for numbers in making for way in ways.every(numbers, code))
        for way in sorted(every, key=lambda way: way.cost):
            found.setdefault(gist(way.calculation), way.calculation)
    return found


def _form(calculation: Calculation) -> _Form:
    if isinstance(calculation, Number):
        return _Form(str(calculation.value), calculation.value)
    operation = calculation.operation
    joining = Operation.MULTIPLY if operation.goes_first else Operation.ADD
    left, right = _form(calculation.left), _form(calculation.right)
    parts = _without_padding(sorted([*_parts(joining, left), *_parts(operation, right)]))
    if len(parts) == 1 and parts[0][0] is joining:
        return parts[0][1]
    value = apply(left.value, operation, right.value)
    assert value is not None
    return _Form(f"({''.join(sign + part.text for sign, part in parts)})", value, tuple(parts))


def _parts(sign: Operation, form: _Form) -> Iterator[tuple[Operation, _Form]]:
    """A sum inside a sum, or a product inside a product, loses its brackets."""
    if form.parts and form.parts[0][0].goes_first == sign.goes_first:
        for inner, part in form.parts:
            yield inner if sign.commutes else _OPPOSITE[inner], part
    else:
        yield sign, form


def _without_padding(parts: list[tuple[Operation, _Form]]) -> list[tuple[Operation, _Form]]:
    """Leaves out parts that together change nothing, such as × 1 or + 2 + 3 − 5."""
    total = prod if parts[0][0].goes_first else sum
    for size in range(1, len(parts)):
        for kept in combinations(parts, size):
            rest = list(parts)
            for part in kept:
                rest.remove(part)
            done = total(part.value for sign, part in rest if sign.commutes)
            if done == total(part.value for sign, part in rest if not sign.commutes):
                return list(kept)
    return parts
