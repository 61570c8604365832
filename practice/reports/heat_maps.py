"""Which facts are known, shaky or not yet seen, laid out as the operation's table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from practice.attempts.counting import Counts, Share
from practice.attempts.facts import HIGHEST_IN_FACT, fact_at
from practice.attempts.known import Knowledge, knowledge_in


@dataclass(frozen=True)
class Cell:
    fact: Fact
    # Numbers of pupils. Those who have not yet seen it are left out of `seen`.
    known: int
    shaky: int
    seen: int
    pupils: int

    @property
    def state(self) -> Knowledge:
        """Of one pupil, it is that pupil's own."""
        if not self.seen:
            return Knowledge.UNSEEN
        # One pupil's slip says nothing about a class.
        if 3 * self.shaky >= self.seen and self.shaky >= min(2, self.pupils):
            return Knowledge.SHAKY
        return Knowledge.KNOWN if 2 * self.known >= self.pupils else Knowledge.BEGUN


@dataclass(frozen=True)
class HeatMap:
    operation: Operation
    numbers: range
    rows: list[tuple[int, list[Cell]]]


def heat_map(counts: Iterable[Counts], operation: Operation) -> HeatMap:
    """`counts` has one item a pupil."""
    each = [knowledge_in(own) for own in counts]
    pupils = Counter(pair for own in each for pair in own.items())
    # 7 ÷ 7 does work, but 7 × 1 does not.
    numbers = range(2 if operation is Operation.MULTIPLY else 1, HIGHEST_IN_FACT + 1)

    def cell(row: int, column: int) -> Cell:
        fact = fact_at(operation, row, column)
        return Cell(
            Fact(row, operation, column) if operation.commutes else fact,
            known=pupils[fact, Knowledge.KNOWN],
            shaky=pupils[fact, Knowledge.SHAKY],
            seen=sum(pupils[fact, state] for state in Knowledge),
            pupils=len(each),
        )

    rows = [
        (row, [cell(row, column) for column in numbers])
        for row in numbers
        if row > 1 or not operation.goes_first
    ]
    return HeatMap(operation, numbers, rows)


@dataclass(frozen=True)
class Hard:
    fact: Fact
    wrong: Share
    pupils: list[Pupil]


def hardest(
    everyone: Counts, counts: Mapping[Pupil, Counts], *, most: int, only: Operation | None = None
) -> list[Hard]:
    """Facts that went wrong more than once, and for whom. Being asked often is not being hard."""
    missed = [
        (fact, wrong)
        for fact, wrong in everyone.missed().items()
        if wrong.part > 1 and only in (None, fact.operation)
    ]
    missed.sort(key=lambda each: (-(each[1].part ** 2) / each[1].whole, each[0]))
    return [Hard(fact, wrong, _who(fact, counts)) for fact, wrong in missed[:most]]


def _who(fact: Fact, counts: Mapping[Pupil, Counts]) -> list[Pupil]:
    wrong = {pupil: own.wrong(fact).part for pupil, own in counts.items()}
    return sorted((pupil for pupil in wrong if wrong[pupil]), key=lambda pupil: -wrong[pupil])
