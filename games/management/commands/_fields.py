"""Checks the parts of a question for `solve`, `grade` or `explain`."""

import json
import re

from django.core.management.base import CommandError

from games.arithmetic.calculation import ALL, Operation, Operations, read_operations
from games.arithmetic.characters import plain
from games.arithmetic.facts import Fact
from games.arithmetic.solver import MOST_DICE
from games.management.commands._questions import Question

LARGEST_DIE = 100
LARGEST_CODE = 1000
LARGEST_NUMBER = 999_999_999


def dice(question: Question) -> list[int]:
    given = question.get("dice")
    if not isinstance(given, list) or not 1 <= len(given) <= MOST_DICE:
        raise CommandError(f"Give the dice as a list of 1 to {MOST_DICE} numbers.")
    return [_whole(die, "A die", LARGEST_DIE) for die in given]


def code(question: Question) -> int:
    if question.get("code") is None:
        raise CommandError("Give the code to crack.")
    return _whole(question["code"], "The code", LARGEST_CODE)


def operations(question: Question) -> Operations:
    given = question.get("operations")
    if given is None:
        return ALL
    if isinstance(given, list) and all(isinstance(sign, str) for sign in given):
        given = "".join(given)  # as `grade` prints them
    try:
        if isinstance(given, str) and (chosen := read_operations(given)):
            return chosen
    except ValueError:
        pass
    raise CommandError(f"The operations must be one or more of + - * /, not {_quoted(given)}.")


def flag(question: Question, key: str) -> bool:
    given = question.get(key)
    if given is not None and not isinstance(given, bool):
        raise CommandError(f"{key} must be true or false, not {_quoted(given)}.")
    return bool(given)


def calculation(question: Question) -> Fact:
    if question.get("calculation") is None:
        raise CommandError('Give a calculation, such as "7*8".')
    return _fact(question["calculation"])


def said(question: Question) -> int | None:
    given = question.get("answer")
    return None if given in (None, "") else _whole(given, "The answer", LARGEST_NUMBER, smallest=0)


def known(question: Question) -> list[Fact]:
    given = question.get("known") or []
    if not isinstance(given, list):
        raise CommandError('Give the known facts as a list, such as ["7*7"].')
    return [_fact(each) for each in given]


def _fact(given: object) -> Fact:
    text = " ".join(plain(given).split()) if isinstance(given, str) else ""
    if not (parts := re.fullmatch(r"([0-9]{1,9}) ?([-+*/]) ?([0-9]{1,9})(?: ?=)?", text)):
        raise CommandError(
            "A calculation is two whole numbers of up to nine digits and one sign, "
            f'such as "7*8", not {_quoted(given)}.'
        )
    return Fact(int(parts[1]), Operation(parts[2]), int(parts[3]))


def _whole(given: object, name: str, largest: int, smallest: int = 1) -> int:
    # Arguments are text, and spreadsheets export 7 as "7" or 7.0.
    digits = re.fullmatch(r"\s*(\d{1,9})(\.0+)?\s*", str(given))
    if not digits or not smallest <= int(digits[1]) <= largest:
        raise CommandError(
            f"{name} must be a whole number from {smallest} to {largest}, not {_quoted(given)}."
        )
    return int(digits[1])


def _quoted(given: object) -> str:
    # JSON can spell half a surrogate pair, which no stream can write.
    return json.dumps(given, ensure_ascii=False)[:40].encode(errors="replace").decode()
