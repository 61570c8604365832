"""Reads plain text into statements, and one side of an equals sign into a calculation."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from games.arithmetic.calculation import ALL, Calculation, Combination, Number, Operation, tidy
from games.arithmetic.messages import Message, gettext_noop, say

NOTHING = say(gettext_noop("Write a calculation with your dice."))
STRANGE = say(gettext_noop("I cannot read that. Use only numbers, signs and brackets."))
POWER = say(gettext_noop("There are no powers in this game. Add, subtract, multiply or divide."))
NO_NUMBER = say(gettext_noop("A number is missing. Each sign needs a number on both sides."))
NO_SIGN = say(gettext_noop("Put a sign between your numbers. Two dice cannot be joined."))
BRACKETS = say(gettext_noop("Check your brackets. Each ( needs its own )."))
MINUS = say(gettext_noop("A minus sign needs a number in front of it to take away from."))
UNCLEAR = say(gettext_noop("Put a sign between the bracket and the number next to it."))

_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|\S")
_POWER = re.compile(r"\^|\*\*|[⁰¹²³⁴-⁹]")
_STRANGE = re.compile(r"[^0-9.+\-*/()= ]")
_SEPARATOR = re.compile(r"[,;]|(?<![0-9])\.|\.(?![0-9])")
_GAP = re.compile(r"(?<=[0-9)]) +(?=[0-9(])")
_SIGN = re.compile(r"[-+*/(]")


class Unreadable(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message.text())
        self.message = message


@dataclass(frozen=True)
class Side:
    calculation: Calculation
    left_to_right: Calculation  # how a child who ignores precedence means it


def statements(text: str) -> Iterator[str]:
    # An equals sign at the start of a line carries on from the line before.
    for part in _SEPARATOR.split(re.sub(r"[; ]+=", "=", text)):
        start = 0
        for gap in _GAP.finditer(part):
            # A space ends a statement only after an equation, so "1 8" is not two of them.
            before = part[start : gap.start()]
            if "=" in before and _SIGN.search(before) and _SIGN.search(part, gap.end()):
                yield before.strip(" =")
                start = gap.end()
        if rest := part[start:].strip(" ="):
            yield rest


def sides(statement: str) -> list[Side]:
    if _POWER.search(statement):
        raise Unreadable(POWER)
    if _STRANGE.search(statement):
        raise Unreadable(STRANGE)
    return [_side(text) for text in statement.split("=")]


def _side(text: str) -> Side:
    tokens = deque(_TOKEN.findall(text))
    if tokens.count("(") != tokens.count(")"):
        raise Unreadable(BRACKETS)
    side = _expression(tokens)
    if tokens:
        raise Unreadable(BRACKETS)
    return side


def _expression(tokens: deque[str]) -> Side:
    bracketed = bool(tokens) and tokens[0] == "("
    first = _operand(tokens)
    rest: list[tuple[Operation, Side]] = []
    while tokens and tokens[0] != ")":
        if tokens[0] in ALL:
            operation = Operation(tokens.popleft())
        elif not bracketed and tokens[0] != "(":
            raise Unreadable(NO_SIGN)
        elif rest and rest[-1][0] is Operation.DIVIDE:
            raise Unreadable(UNCLEAR)  # even adults disagree about 8 ÷ 2(2 + 2)
        else:
            operation = Operation.MULTIPLY
        bracketed = bool(tokens) and tokens[0] == "("
        rest.append((operation, _operand(tokens)))
    naive = first.left_to_right
    for operation, side in rest:
        naive = Combination(naive, operation, side.left_to_right)
    return Side(_by_precedence(first, rest), naive)


def _by_precedence(first: Side, rest: list[tuple[Operation, Side]]) -> Calculation:
    terms, signs = [first.calculation], []
    for operation, side in rest:
        if operation.goes_first:
            terms[-1] = Combination(terms[-1], operation, side.calculation)
        else:
            signs.append(operation)
            terms.append(side.calculation)
    total = terms[0]
    for operation, term in zip(signs, terms[1:], strict=True):
        total = Combination(total, operation, term)
    return total


def _operand(tokens: deque[str]) -> Side:
    if not tokens:
        raise Unreadable(NO_NUMBER)
    token = tokens.popleft()
    if token == "(":
        inside = _expression(tokens)
        tokens.popleft()  # the brackets were counted, so the closing one is there
        return inside
    if token == "-":
        if not tokens or not tokens[0][0].isdigit() or Fraction(tokens[0]) == 0:
            raise Unreadable(MINUS)
        token += tokens.popleft()
    elif not token[0].isdigit():
        raise Unreadable(STRANGE if token == "." else NO_NUMBER)
    number = Number(tidy(Fraction(token)) if "." in token else int(token))
    return Side(number, number)
