"""What the tries at one question show about number facts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from games.arithmetic.calculation import Operation
from games.arithmetic.characters import plain
from games.arithmetic.facts import Fact
from practice.attempts.tries import (
    STEP_SHOWN,
    TYPING_SLIPS,
    StoredStep,
    Try,
    ends_question,
    gave_results,
    is_roll,
    recalled,
)

# Facts are the sums and products of two numbers up to this, and their inverses.
HIGHEST_IN_FACT = 12
# "7*8" marks that the pupil gave a result for it, and "7*8!" that the result was wrong.
WRONG = "!"
# It was skipped, shown, helped with, or sought on the wrong tiles.
NOT_FOUND = "?"
RECALLED = "="

read_fact = lru_cache(maxsize=1024)(Fact.read)


def fact_marks(tries: Sequence[Try]) -> set[str]:
    """A further try only ever adds to them."""
    found: set[str] = set()
    for place, one in enumerate(tries):
        for key in _keys(_wrong_in(one)):
            found |= {key, key + WRONG}
        found |= {key + NOT_FOUND for key in _keys(missed_in(one)) if key + WRONG not in found}
        if (one.correct or one.slips) and gave_results(one) and one.hints < STEP_SHOWN:
            found.update(_keys(_calculations(one.steps)))
            # One number for several steps: had it been wrong, no fact would have had the miss.
            if len(one.steps) > 1 and "=" not in plain(one.answer):
                continue
            for key in _keys(_calculations(recalled(one, tries[:place]))):
                if found.isdisjoint((key + WRONG, key + NOT_FOUND)):
                    found.add(key + RECALLED)
    return found


def missed_in(one: Try) -> Iterator[str]:
    """Calculations with a wrong result or with help, and the question's own if it was not found."""
    yield from _wrong_in(one)
    yield from one.helped
    skipped = ends_question(one) and not one.correct
    among_tiles = is_roll(one) and len(one.dice) > 2
    wrong_tile = among_tiles and not one.correct and one.problem not in TYPING_SLIPS
    if one.fact and (skipped or wrong_tile or one.hints >= STEP_SHOWN):
        yield one.fact


def _wrong_in(one: Try) -> Iterator[str]:
    if not gave_results(one):
        return
    if one.slips and one.fact and one.kind == "missing_die":
        # Its slip is stored as 42 ÷ 6, but a right answer would have recalled 6 × 7.
        yield one.fact
    else:
        yield from _calculations(one.slips)


def _calculations(steps: Iterable[StoredStep]) -> Iterator[str]:
    return ("".join(step[:3]) for step in steps if step[0].isdecimal() and step[2].isdecimal())


def _keys(calculations: Iterable[str]) -> Iterator[str]:
    return filter(None, map(_key, calculations))


@lru_cache(maxsize=4096)
def _key(calculation: str) -> str | None:
    fact = askable(calculation)
    return str(fact) if fact and max(place_of(fact)) <= HIGHEST_IN_FACT else None


def askable(calculation: str) -> Fact | None:
    """The calculation, if a question can be made of it. 8 × 7 and 7 × 8 are one."""
    try:
        fact = read_fact(calculation)
    except ValueError:
        return None
    return fact_at(fact.operation, *place_of(fact)) if fact.fits_tiles else None


def place_of(fact: Fact) -> tuple[int, int]:
    """Its row and column in the operation's table: 56 ÷ 7 lies where 7 × 8 does."""
    if fact.operation.commutes:
        return fact.left, fact.right
    return fact.right, int(fact.result or 0)


def fact_at(operation: Operation, row: int, column: int) -> Fact:
    """8 × 7 and 7 × 8 are one fact."""
    if operation.commutes:
        return Fact(min(row, column), operation, max(row, column))
    return Fact(row * column if operation.goes_first else row + column, operation, row)
