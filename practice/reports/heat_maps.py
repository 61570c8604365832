"""Which facts go wrong, laid out as the operation's table."""

from collections.abc import Mapping
from dataclasses import dataclass

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from practice.attempts.counting import Counts, Share, fact_at, place_of, read_fact

# A fact that was tried less often gets no shade.
ENOUGH_TRIES = 3
# The percentage wrong at which each darker shade begins.
SHADES = (10, 20, 40)
USUAL_SIZE = 10


@dataclass(frozen=True)
class Cell:
    fact: Fact
    wrong: Share

    @property
    def shade(self) -> str:
        if self.wrong.whole < ENOUGH_TRIES:
            return "few"
        reached = sum(100 * self.wrong.part >= start * self.wrong.whole for start in SHADES)
        # One slip in four tries must not look worse than twelve in sixty.
        return str(reached if self.wrong.part > 1 else 0)


@dataclass(frozen=True)
class HeatMap:
    operation: Operation
    numbers: range
    rows: list[tuple[int, list[Cell]]]

    @property
    def legend(self) -> list[tuple[int, int]]:
        return list(enumerate((0, *SHADES)))

    @property
    def tried(self) -> bool:
        return any(cell.wrong.whole for _, cells in self.rows for cell in cells)


def heat_map(counts: Counts, operation: Operation) -> HeatMap:
    tried = [read_fact(key) for key in counts.facts if operation in key and key[-1].isdigit()]
    size = max([USUAL_SIZE, *(max(place_of(fact)) for fact in tried)])
    # 7 ÷ 7 does work, but 7 × 1 does not.
    numbers = range(2 if operation is Operation.MULTIPLY else 1, size + 1)

    def cell(row: int, column: int) -> Cell:
        fact = fact_at(operation, row, column)
        return Cell(
            Fact(row, operation, column) if operation.commutes else fact, counts.wrong(fact)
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
