"""Simulated pupils, who write real answers for the real checker.

They know nothing of ratings. They search for a way for as long as their patience lasts, and may
then slip at each step. Where a question sets the calculation, they may slip or lose track.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, takewhile

from games.arithmetic.calculation import Operation, Operations, Step, in_order, is_idle, steps_of
from games.arithmetic.facts import Fact
from games.arithmetic.printer import show
from games.arithmetic.puzzles import Kind
from games.arithmetic.solver import Solution, solve
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.simulation.answers import right_answer, tapped

WHOLE_WAY = 4
_SLIPPERY = dict(zip(Operation, (0.5, 0.7, 1.0, 1.1), strict=True))
# The chance, at each step, that the weakest pupils lose track of what is asked.
_PUZZLING = {
    "hidden_code": 0.03,
    "missing_die": 0.12,
    "missing_signs": 0.0,
    "find_slip": 0.08,
    "case_notes": 0.18,
    "follow_plan": 0.0,
}
_LAPSE = 0.01
_MOST_TRIES = 3


@dataclass(frozen=True)
class Habits:
    avoids: Operation | None = None
    # The first fact from 3 × 3 up that they meet is learnt wrongly, unless `wrong_fact` names one.
    mislearns: bool = False
    wrong_fact: Fact | None = None
    # Often gives the result of the fact next to the one asked, in any table.
    slips_to_neighbours: bool = False
    forgets_brackets: bool = False
    leans_on_hints: bool = False
    gives_up: bool = False


@dataclass(frozen=True)
class Move:
    """An answer, or with no text the button "give up" or "can't be cracked"."""

    text: str = ""
    tapped: bool = False
    # The rung of the hint ladder reached before it.
    hints: int = 0


class SimulatedPupil:
    def __init__(self, skill: float, rng: random.Random, habits: Habits | None = None) -> None:
        """`skill` runs from 0 to 1."""
        self.skill = skill
        self.habits = habits or Habits()
        self._rng = rng
        self._knack = {each: rng.uniform(0.75, 1.3) for each in Operation}
        self._types_lines = 0.9 if self.habits.forgets_brackets else rng.uniform(0, 0.6)

    def moves(self, question: Question, *, hints: bool = True) -> Iterator[Move]:
        """What they do for as long as the question is open. Stop reading at a right answer."""
        if KINDS[question.kind].is_roll:
            yield from self._search(question, hints)
            return
        if not (self.habits.gives_up and self._sometimes(0.25)):
            for tries in range(_MOST_TRIES):
                yield Move(self._answer(question, corrected=tries > 0), tapped=True)
        yield Move()

    def _answer(self, question: Question, *, corrected: bool) -> str:
        """To a question that sets its calculation, or tells of it."""
        solution = KINDS[question.kind].solution(question)
        assert solution
        steps, right = steps_of(solution), right_answer(question)
        recalled = [self._recall(step, corrected) for step in steps]
        off = sum(
            int(said.result - step.result) for said, step in zip(recalled, steps, strict=True)
        )
        puzzled = _PUZZLING[question.kind] * (1.15 - self.skill) / (1 + corrected)
        lost = self._sometimes(1 - (1 - puzzled) ** len(steps))
        match question.kind:
            case "missing_signs":
                lost = lost or not self._finds(question, len(question.dice), steps, corrected)
                signs = (self._rng.choice(in_order(question.operations)) for _ in steps)
                return " ".join(signs) if lost or off else right
            case "case_notes" if lost:
                sign = self._rng.choice(in_order(question.operations - {steps[-1].operation}))
                return f"{sign.join(map(str, question.dice))}={question.code}"
            case "case_notes" | "follow_plan":
                true = len(list(takewhile(steps.__contains__, recalled)))
                return tapped(recalled[: true + 1])
            case "find_slip" if lost:
                return "{}={}".format(*self._rng.choice(question.details["steps"]))
            case "find_slip":
                return f"{question.fact}={recalled[question.details['false']].result}"
            case "missing_die" if off:
                off = 1
        return str(abs(int(right) + (off or lost * self._rng.randint(2, 5))))

    def _search(self, puzzle: Question, hints: bool) -> Iterator[Move]:
        habits, operations = self.habits, puzzle.operations
        rung = self._rng.randint(2, WHOLE_WAY) if hints and self._has(habits.leans_on_hints) else 0
        way = self._way(puzzle, operations)
        if way is None and puzzle.fewest and (guess := self._guess(puzzle, operations)):
            yield Move(guess, hints=rung)
        if way is None or (habits.gives_up and self._sometimes(0.5)):
            yield Move(hints=rung)
            return
        while not self._finds(puzzle, len(way.dice), way.steps, rung):
            if self._sometimes(0.15) or (puzzle.kind == Kind.DECIDE and self._sometimes(0.6)):
                yield Move(hints=rung)
                return
            if hints and self._sometimes(0.4):
                rung += 1
            elif guess := self._guess(puzzle, operations):
                yield Move(guess, hints=rung)
        for tries in range(_MOST_TRIES):
            yield replace(self._written(way, corrected=tries > 0), hints=rung)
        yield Move(hints=rung)

    def _sometimes(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _has(self, habit: bool) -> bool:
        """Nobody shows a habit every time, and everybody does now and then."""
        return self._sometimes(0.8 if habit else 0.02)

    def _way(self, puzzle: Question, operations: Operations) -> Solution | None:
        def using(allowed: Operations, must_use: Operation | None) -> Solution | None:
            return solve(
                puzzle.dice,
                puzzle.code,
                operations=allowed,
                must_use=must_use,
                all_dice=puzzle.kind == "every_die",
                fractions=bool(puzzle.beyond),
            )

        if puzzle.fewest is None:
            return None
        avoided = self.habits.avoids
        if avoided in puzzle.invited and self._sometimes(0.7 if puzzle.must_use else 0.92):
            return using(operations - {avoided}, puzzle.must_use)
        return using(operations, puzzle.must_use or self._rng.choice(in_order(puzzle.invited)))

    def _finds(self, puzzle: Question, size: int, steps: Sequence[Step], rung: int) -> bool:
        """Each die more multiplies the calculations that there are to try."""
        if rung >= WHOLE_WAY:
            return True
        to_try = math.comb(len(puzzle.dice), size) ** 0.6 * 3.2 ** (size - 2)
        to_try *= math.prod(1 + 0.35 * self._unease(step) for step in steps)
        patience = 2.8 * 14**self.skill * 2**rung
        return self._sometimes(1 - math.exp(-patience / to_try))

    def _unease(self, step: Step) -> float:
        size = math.sqrt(max(math.fabs(step.left), math.fabs(step.result)) / 25)
        return _SLIPPERY[step.operation] * self._knack[step.operation] * min(size, 1.5)

    def _guess(self, puzzle: Question, operations: Operations) -> str:
        """A line that comes near the code, offered in hope."""
        allowed = in_order(operations - {self.habits.avoids})
        steps = [
            Step(left, operation, right, result)
            for left, right in permutations(puzzle.dice, 2)
            for operation in allowed
            if (result := Fact(left, operation, right).result) in range(101)
            and result is not None
            and result != puzzle.code
        ]
        steps.sort(key=lambda step: abs(int(step.result) - puzzle.code))
        near = self._rng.choice(steps[:3]) if steps else None
        return f"{near.left}{near.operation}{near.right}" if near else ""

    def _written(self, way: Solution, *, corrected: bool) -> Move:
        for count, step in enumerate(way.steps):
            if (said := self._recall(step, corrected)) != step:
                return Move(tapped([*way.steps[:count], said]), tapped=True)
        if way.steps and not self._sometimes(self._types_lines):
            return Move(tapped(way.steps), tapped=True)
        line = show(way.calculation)
        if not corrected and self._has(self.habits.forgets_brackets):
            line = line.replace("(", "").replace(")", "")
        return Move(line)

    def _recall(self, step: Step, corrected: bool) -> Step:
        left, right = int(step.left), int(step.right)
        fact = Fact(left, step.operation, right)
        learnable = step.operation is Operation.MULTIPLY and {left, right} <= set(range(3, 11))
        if self.habits.mislearns and not self.habits.wrong_fact and learnable:
            self.habits = replace(self.habits, wrong_fact=fact)
        same = [fact, Fact(right, step.operation, left)] if step.operation.commutes else [fact]
        if self.habits.wrong_fact in same and not corrected and self._sometimes(0.9):
            return replace(step, result=step.result + 2)
        if self.habits.slips_to_neighbours and step.operation.goes_first and not corrected:
            stride = left if step.operation is Operation.MULTIPLY else 1
            if self._sometimes(0.5):
                return replace(step, result=step.result + stride)
        risk = _LAPSE + 0.3 * (1 - self.skill) ** 1.5 * self._unease(step)
        if not is_idle(left, step.operation, right) and self._sometimes(risk / (1 + corrected)):
            return replace(step, result=abs(int(step.result) + self._rng.choice((-1, 1, 2))))
        return step
