"""What attempts add up to. Everything is counted once a question, however many tries it took."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from games.arithmetic.calculation import Operation
from games.arithmetic.characters import plain
from games.arithmetic.checker import Problem
from games.arithmetic.facts import Fact
from practice.attempts.facts import WRONG, askable, fact_marks, missed_in, read_fact
from practice.attempts.rounding import rounded
from practice.attempts.slips import slip_marks
from practice.attempts.tries import (
    STEP_SHOWN,
    Try,
    ends_question,
    gave_results,
    is_flawless,
    is_roll,
    recalled,
)

# A share of fewer questions than this is not shown.
ENOUGH = 5


@dataclass(frozen=True)
class Share:
    part: int
    whole: int

    @property
    def percent(self) -> int | None:
        return rounded(100 * self.part / self.whole) if self.whole >= ENOUGH else None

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
    """`rolls` has the keys that `marks` gives. `facts` has those of `fact_marks`."""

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

    @property
    def unaided(self) -> Share:
        """Right at the first try with no hint or help, of the questions that took any work."""
        return self.share("unaided", "posed")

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
    """All that is true of a question so far. A further try only ever adds to it."""
    found: set[str] = set()
    for place, one in enumerate(tries):
        found.update(("questions", "kind:" + one.kind), slip_marks(one))
        found.update(_recall_marks(one, tries[:place]))
        found.update(_roll_marks(one, place) if is_roll(one) else _asked_marks(one, tries[:place]))
        if posed := _takes_work(one):
            found.add("posed")
        if ends_question(one):
            if is_flawless(tries[: place + 1]):
                found.update(["flawless:" + one.kind] + ["unaided"] * posed)
            if is_roll(one):
                found.update(_closing_marks(one, found))
            break
    return found


def _takes_work(one: Try) -> bool:
    """A game may roll the code itself, or dice that have no way to it."""
    return one.kind != "crack" or (one.fewest or 0) > 1


def _recall_marks(one: Try, earlier: Sequence[Try]) -> Iterator[str]:
    """A result that could be copied tests nothing, but a wrong one is a lapse wherever it is."""
    yield from ("tested" + step[1] for step in recalled(one, earlier))
    lapsed = {fact.operation.value for fact in map(askable, missed_in(one)) if fact}
    for sign in lapsed.union(one.slipped if gave_results(one) else ""):
        yield from ("tested" + sign, "lapsed" + sign)


def _asked_marks(one: Try, earlier: Sequence[Try]) -> Iterator[str]:
    """Where the question sets the calculation, the pupil uses no operation but may get it right."""
    yield from ("asked" + step[1] for step in recalled(one, earlier))
    for sign in one.slipped if gave_results(one) else "":
        yield from ("asked" + sign, "asked_slipped" + sign)


def _roll_marks(one: Try, place: int) -> Iterator[str]:
    yield "rolls"
    if one.fewest is not None:
        yield "solvable"
    if one.hints:
        yield "hinted"
    if one.problem == Problem.NEEDS_BRACKETS:
        yield from ("bracket_lines", "bracket_slips")
    if place == 0 and one.correct and "(" in plain(one.answer):
        yield "bracket_lines"
    for sign in one.invited:
        yield "invited" + sign
    # Also where the step did no work, as in 6 × 1 = 7, or led nowhere.
    for sign in one.slipped if gave_results(one) else "":
        yield from ("worked" + sign, "slipped" + sign)
    for sign in one.used:
        yield "used" + sign
        if gave_results(one) and one.hints < STEP_SHOWN:
            yield "worked" + sign
        if sign in one.invited:
            yield "taken" + sign
            if one.hints < STEP_SHOWN:
                yield "chosen" + sign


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
