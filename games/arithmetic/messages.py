"""Sentences that are translated and given their signs only when they are shown."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from games.arithmetic.calculation import (
    Calculation,
    Operation,
    Operations,
    Value,
    in_order,
)
from games.arithmetic.printer import Notation, show, show_number, symbol

# Calculations, each with its result if one was written.
Equations = tuple[tuple[Calculation, Value | None], ...]
# No words: a fragment of a sentence cannot be translated.
Param = Value | Operation | Operations | Calculation | Equations


def gettext_noop(template: str) -> str:
    """Marks a template for xgettext."""
    return template


def identity(template: str) -> str:
    return template


@dataclass(frozen=True)
class Message:
    template: str
    params: tuple[tuple[str, Param], ...] = ()

    def text(
        self, translate: Callable[[str], str] = identity, notation: Notation = Notation.CROSS
    ) -> str:
        shown = {name: _show(param, notation) for name, param in self.params}
        return translate(self.template) % shown


def say(template: str, **params: Param) -> Message:
    return Message(template, tuple(params.items()))


def _show(param: Param, notation: Notation) -> str:
    if isinstance(param, int | Fraction):
        return show_number(param)
    if isinstance(param, Operation):
        return symbol(param, notation)
    if isinstance(param, frozenset):
        return " ".join(symbol(operation, notation) for operation in in_order(param))
    if isinstance(param, tuple):
        return ", ".join(
            show(calculation, notation) + ("" if result is None else f" = {show_number(result)}")
            for calculation, result in param
        )
    return show(param, notation)
