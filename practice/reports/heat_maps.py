"""Which facts are known, shaky or not yet seen, laid out as the operation's table."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from practice.attempts.counting import Counts, Share
from practice.attempts.facts import HIGHEST_IN_FACT, NOT_FOUND, WRONG, fact_at, place_of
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
    return _map_of([knowledge_in(own) for own in counts], operation)


def _map_of(each: Sequence[Mapping[Fact, Knowledge]], operation: Operation) -> HeatMap:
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
    # Of the pupils who have seen it.
    shaky: Share
    pupils: list[Pupil]


def hardest(counts: Mapping[Pupil, Counts]) -> list[Hard]:
    """The shaky cells of all the heat maps: most shaky pupils first, then most misses."""
    each = {pupil: knowledge_in(own) for pupil, own in counts.items()}
    cells = {
        fact_at(operation, *place_of(cell.fact)): cell
        for operation in Operation
        for _, row in _map_of(list(each.values()), operation).rows
        for cell in row
        if cell.state is Knowledge.SHAKY
    }

    def misses(pupil: Pupil, fact: Fact) -> int:
        return sum(counts[pupil].facts[f"{fact}{mark}"] for mark in (WRONG, NOT_FOUND))

    found = []
    for fact, cell in cells.items():
        who = [pupil for pupil, own in each.items() if own.get(fact) is Knowledge.SHAKY]
        who.sort(key=partial(misses, fact=fact), reverse=True)
        found.append(Hard(fact, Share(cell.shaky, cell.seen), who))
    found.sort(
        key=lambda one: (-one.shaky.part, -sum(misses(p, one.fact) for p in one.pupils), one.fact)
    )
    return found
