"""What attempts add up to. Everything is counted once a roll, however many tries it took."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from games.arithmetic.calculation import Operation
from games.arithmetic.characters import plain
from games.arithmetic.checker import Problem
from games.arithmetic.facts import Fact

# A share of fewer rolls than this is not shown.
ENOUGH = 5
# Facts are the sums and products of two numbers up to this, and their inverses.
HIGHEST_IN_FACT = 12
# From this hint on the page has named a step, so the step is not the pupil's own.
STEP_SHOWN = 3
WRONG = "!"
WRONG_WAYS = (Problem.WRONG_VALUE, Problem.NEEDS_BRACKETS)


class Try(NamedTuple):
    """The fields of an Attempt that are counted."""

    fewest: int | None
    invited: str
    needed: str
    action: str
    answer: str
    hints: int
    correct: bool
    problem: str = ""
    dice_used: int = 0
    steps: Sequence[Sequence[str]] = ()
    slips: Sequence[Sequence[str]] = ()
    used: str = ""
    slipped: str = ""
    kind: str = "crack"
    code: int = 0
    helped: Sequence[str] = ()


@dataclass(frozen=True)
class Share:
    part: int
    whole: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.part / self.whole) if self.whole >= ENOUGH else None

    @property
    def rest(self) -> "Share":
        return Share(self.whole - self.part, self.whole)

    def __add__(self, other: "Share") -> "Share":
        return Share(self.part + other.part, self.whole + other.whole)

    def __sub__(self, other: "Share") -> "Share":
        return Share(self.part - other.part, self.whole - other.whole)


NOTHING = Share(0, 0)


@dataclass
class Counts:
    """`rolls` has the keys that `marks` gives. `facts` has "7*8" for tried, "7*8!" for wrong."""

    rolls: Counter[str] = field(default_factory=Counter)
    facts: Counter[str] = field(default_factory=Counter)

    def add(self, rolls: Mapping[str, int], facts: Mapping[str, int]) -> None:
        self.rolls.update(rolls)
        self.facts.update(facts)

    def add_try(self, tries: Sequence[Try]) -> None:
        """Counts what the last of these tries at one roll adds to those before it."""
        self.rolls.update(marks(tries) - marks(tries[:-1]))
        self.facts.update(fact_marks(tries) - fact_marks(tries[:-1]))

    def share(self, part: str, whole: str) -> Share:
        return Share(self.rolls[part], self.rolls[whole])

    def wrong(self, fact: Fact) -> Share:
        return Share(self.facts[f"{fact}{WRONG}"], self.facts[str(fact)])

    def missed(self) -> dict[Fact, Share]:
        return {
            read_fact(key[:-1]): Share(wrong, self.facts[key[:-1]])
            for key, wrong in self.facts.items()
            if key[-1] == WRONG
        }


def count(rolls: Iterable[Sequence[Try]]) -> Counts:
    counts = Counts()
    for tries in rolls:
        counts.rolls.update(marks(tries))
        counts.facts.update(fact_marks(tries))
    return counts


def total(each: Iterable[Counts]) -> Counts:
    counts = Counts()
    for one in each:
        counts.add(one.rolls, one.facts)
    return counts


def marks(tries: Sequence[Try]) -> set[str]:
    """All that is true of a roll so far. A further try only ever adds to it."""
    found: set[str] = set()
    if tries and tries[0].correct and "(" in plain(tries[0].answer):
        found.add("bracket_lines")
    for one in tries:
        found.update(_marks_of(one))
        if one.correct or one.action != "calculation":
            found.update(_closing_marks(one, found))
            break
    return found


def _marks_of(one: Try) -> Iterator[str]:
    yield "rolls"
    if one.fewest is not None:
        yield "solvable"
    if one.hints:
        yield "hinted"
    if one.problem == Problem.NEEDS_BRACKETS:
        yield from ("bracket_lines", "bracket_slips")
    for sign in one.invited:
        yield "invited" + sign
    for sign in one.used:
        yield "used" + sign
        if sign in one.slipped and _gave_results(one):
            yield from ("worked" + sign, "slipped" + sign)
        elif _shows_knowledge(one):
            yield "worked" + sign
        if sign in one.invited:
            yield "taken" + sign
            if one.hints < STEP_SHOWN:
                yield "chosen" + sign


def _gave_results(one: Try) -> bool:
    """A bare line that misses the code is a wrong way, and says nothing about its arithmetic."""
    wrote = "=" in plain(one.answer) and one.problem not in WRONG_WAYS
    return one.correct or (wrote and bool(one.slips or one.slipped))


def _shows_knowledge(one: Try) -> bool:
    return _gave_results(one) and one.hints < STEP_SHOWN


def _closing_marks(last: Try, found: set[str]) -> list[str]:
    if last.fewest is None:
        return []
    closing = ["cracked"] if last.correct else ["gave_up", *("left" + s for s in last.invited)]
    for sign in Operation:
        used = "used" + sign in found
        if used or (sign in last.invited and not last.correct):
            closing.append("met" + sign)
        if used and last.correct and not last.hints and "slipped" + sign not in found:
            closing.append("alone" + sign)
    # Another way that is just as short is no sign of avoiding anything.
    if not (last.correct and last.dice_used <= last.fewest):
        closing += ["passed" + sign for sign in last.invited if "taken" + sign not in found]
    return closing


def fact_marks(tries: Sequence[Try]) -> set[str]:
    """The first go at a fact decides: the right result just after a correction shows little."""
    found: set[str] = set()
    for one in filter(_gave_results, tries):
        for key in filter(None, (_fact_key(*step[:3]) for step in one.slips)):
            if key not in found:
                found |= {key, key + WRONG}
        if (one.correct or one.slips) and _shows_knowledge(one):
            found.update(filter(None, (_fact_key(*step[:3]) for step in one.steps)))
    return found


@lru_cache(maxsize=4096)
def _fact_key(left: str, sign: str, right: str) -> str | None:
    if not (left.isdecimal() and right.isdecimal()):
        return None
    fact = Fact(int(left), Operation(sign), int(right))
    if not fact.fits_tiles or max(place_of(fact)) > HIGHEST_IN_FACT:
        return None
    return str(fact_at(fact.operation, *place_of(fact)))


read_fact = lru_cache(maxsize=1024)(Fact.read)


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
