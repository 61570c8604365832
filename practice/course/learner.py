"""What "Practise" knows about one pupil: Elo-style ratings, and what is due to come back."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from games.arithmetic.calculation import ALL, Operation, Operations, Step, in_order
from games.arithmetic.facts import Fact
from games.arithmetic.puzzles import Puzzle
from practice.course.difficulty import question

# Gaps are counted in puzzles. A missed fact comes back until it is right after each of these.
FACT_GAPS = (3, 12)
BETWEEN_FACTS = 3
OPERATION_GAP = 8
_MOST_FACTS = 20
_REMEMBERED = 30

_START = -0.2
_FIRST_PACE, _LEAST_PACE, _SETTLING = 1.0, 0.3, 0.08
# An answer also says something about the operations that it did not involve.
_SPILL = 0.6
_FORM_PACE = 0.08


@dataclass
class Learner:
    """Holds only JSON values, so that it can be stored as it is."""

    ratings: dict[str, float] = field(default_factory=lambda: dict.fromkeys("+-*/", _START))
    done: int = 0
    # The share of recent "Practise" puzzles that were flawless.
    form: float = 0.75
    # When each operation was last used or demanded.
    met: dict[str, int] = field(default_factory=dict)
    # For each missed fact: when it is due, and how often it has been right since.
    missed: dict[str, list[int]] = field(default_factory=dict)
    last_fact: int = -BETWEEN_FACTS
    recent: list[str] = field(default_factory=list)

    @property
    def overall(self) -> float:
        return fmean(self.ratings.values())

    def rating_for(self, puzzle: Puzzle) -> float:
        return fmean(self.ratings[each] for each in in_order(_involved(puzzle)))

    def chance(self, puzzle: Puzzle, difficulty: float) -> float:
        return 1 / (1 + math.exp(difficulty - self.rating_for(puzzle)))

    def note_work(self, used: Iterable[str], slips: Iterable[Step]) -> None:
        """For every calculation, in games too."""
        self.met |= {str(operation): self.done for operation in used}
        for step in slips:
            fact = Fact(int(step.left), step.operation, int(step.right))
            if (fact.left, fact.right) == (step.left, step.right) and fact.fits_tiles:
                self.missed[_name(fact)] = [self.done + 1 + FACT_GAPS[0], 0]
        if len(self.missed) > _MOST_FACTS:
            del self.missed[min(self.missed, key=self._waiting_since)]

    def note_result(
        self, puzzle: Puzzle, difficulty: float, *, flawless: bool, adaptive: bool
    ) -> float:
        """For every puzzle that is over. Returns how much better it went than expected."""
        surprise = flawless - self.chance(puzzle, difficulty)
        pace = max(_FIRST_PACE / (1 + _SETTLING * self.done), _LEAST_PACE)
        for operation in Operation:
            share = 1 if operation in _involved(puzzle) else _SPILL
            self.ratings[operation] += pace * share * surprise
        self.done += 1
        self.recent = [*self.recent, question(puzzle)][-_REMEMBERED:]
        if adaptive:
            self.form += _FORM_PACE * (flawless - self.form)
        if puzzle.must_use:
            self.met[puzzle.must_use.value] = self.done
        self._note_facts_asked(puzzle, flawless)
        return surprise

    def due_fact(self, operations: Operations) -> Fact | None:
        if self.done - self.last_fact < BETWEEN_FACTS:
            return None
        names = sorted(self.missed, key=self._waiting_since)
        due = (Fact.read(name) for name in names if self.missed[name][0] <= self.done)
        return next((fact for fact in due if fact.operation in operations), None)

    def neglected(self, operations: Operations) -> Operation | None:
        oldest = min(in_order(operations), key=lambda each: self.met.get(each, 0))
        return oldest if self.done - self.met.get(oldest, 0) >= OPERATION_GAP else None

    def _waiting_since(self, name: str) -> tuple[int, str]:
        return self.missed[name][0], name

    def _note_facts_asked(self, puzzle: Puzzle, flawless: bool) -> None:
        for name, (due, right) in list(self.missed.items()):
            fact = Fact.read(name)
            asked = fact.result == puzzle.code and {fact.left, fact.right} <= set(puzzle.dice)
            if not asked or (flawless and due >= self.done):
                continue
            self.last_fact = self.done
            right = right + 1 if flawless else 0
            if right == len(FACT_GAPS):
                del self.missed[name]
            else:
                self.missed[name] = [self.done + FACT_GAPS[right], right]


def _involved(puzzle: Puzzle) -> Operations:
    return puzzle.needed or puzzle.invited or ALL


def _name(fact: Fact) -> str:
    """7 × 8 and 8 × 7 are one fact."""
    turned = Fact(fact.right, fact.operation, fact.left)
    return str(min(fact, turned) if fact.operation.commutes else fact)
