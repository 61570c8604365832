"""Checks the parts of a question for `solve` or `grade`."""

import json
import re

from django.core.management.base import CommandError

from games.arithmetic.calculation import ALL, Operations, read_operations
from games.arithmetic.solver import MOST_DICE
from games.management.commands._questions import Question

LARGEST_DIE = 100
LARGEST_CODE = 1000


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


def _whole(given: object, name: str, largest: int) -> int:
    # Arguments are text, and spreadsheets export 7 as "7" or 7.0.
    digits = re.fullmatch(r"\s*(\d{1,9})(\.0+)?\s*", str(given))
    if not digits or not 1 <= int(digits[1]) <= largest:
        raise CommandError(
            f"{name} must be a whole number from 1 to {largest}, not {_quoted(given)}."
        )
    return int(digits[1])


def _quoted(given: object) -> str:
    # JSON can spell half a surrogate pair, which no stream can write.
    return json.dumps(given, ensure_ascii=False)[:40].encode(errors="replace").decode()
