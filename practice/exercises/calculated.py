"""What the kinds have in common whose questions are each made from one calculation."""

import random
import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from games.arithmetic.calculation import (
    NONE,
    Calculation,
    Operations,
    Step,
    numbers_of,
    operations_of,
    steps_of,
    value_of,
)
from games.arithmetic.characters import plain
from games.arithmetic.checker import Problem
from games.arithmetic.messages import Message, gettext_noop, say
from games.arithmetic.puzzles import NoPuzzles, TileRecipe
from games.pad import Entry, Judgement
from games.templatetags.arithmetic import written
from games.templatetags.pad import BLANK
from practice.exercises.calculations import calculations, line_of, read_line
from practice.exercises.kind import Numbers, QuestionKind, QuestionPool
from practice.exercises.question import Question

# More do not fit across a phone.
MOST_NUMBERS = 5


class CalculatedKind(QuestionKind):
    """A question's `dice` are the calculation's numbers, and its `code` is the result."""

    # Tells the teacher what to change when the numbers give no question.
    refusal: Message

    def how_many(self, numbers: Numbers) -> int:
        """The numbers in one question: as few as the recipe allows."""
        if isinstance(numbers, TileRecipe):
            return 2
        return min(max(numbers.least_dice, 3 if numbers.brackets else 2), MOST_NUMBERS)

    @abstractmethod
    def make(self, plain: Question, numbers: Numbers, rng: random.Random) -> Iterable[Question]:
        """The sound questions about one calculation, if there are any."""

    def shows_its_answer(self, question: Question) -> bool:
        """As 49 ÷ 7 does. Such a question is asked only where there is no other."""
        return False

    def gather(self, numbers: Numbers, *, seed: int | str, limit: int) -> QuestionPool:
        rng = random.Random(f"{self.key}:{seed}")
        plain_ones = (
            Question(
                kind=self.key,
                dice=tuple(map(int, numbers_of(calculation))),
                code=int(value_of(calculation) or 0),
                operations=numbers.operations,
                fewest=len(numbers_of(calculation)),
                tiles=isinstance(numbers, TileRecipe),
                fact=fact,
                details={"line": line_of(calculation)},
            )
            for calculation, fact in calculations(numbers, self.how_many(numbers), rng)
        )
        made = (list(self.make(each, numbers, rng)) for each in plain_ones)
        return self.pool(made, limit, rng)

    def pool(self, made: Iterable[list[Question]], limit: int, rng: random.Random) -> QuestionPool:
        questions = pool_of(made, limit, rng)
        if not questions:
            raise NoPuzzles(self.refusal)
        hidden = [question for question in questions if not self.shows_its_answer(question)]
        return QuestionPool(tuple((hidden or questions)[:limit]))

    def deal(self, questions: Sequence[Question], count: int, rng: random.Random) -> list[Question]:
        """One question about each fact or set of numbers before a second about any."""
        dealt: list[Question] = []
        while len(dealt) < count:
            seen: Counter[object] = Counter()
            turns = []
            for question in rng.sample(questions, len(questions)):
                turns.append((seen[question.subject], question))
                seen[question.subject] += 1
            dealt += [question for _, question in sorted(turns, key=lambda turn: turn[0])]
        return dealt[:count]

    def solution(self, question: Question) -> Calculation:
        return read_line(question.details["line"]).calculation

    def right(self, question: Question, calculation: Calculation | None = None) -> Judgement:
        calculation = calculation or self.solution(question)
        return Judgement(
            correct=True,
            problem=None,
            message=None,
            operations=operations_of(calculation),
            slipped=NONE,
            steps=steps_of(calculation),
            slips=(),
            dice_used=len(question.dice),
        )


def pool_of(made: Iterable[list[Question]], limit: int, rng: random.Random) -> list[Question]:
    """One question about each calculation before a second about any."""
    groups = list(islice(filter(None, made), limit))
    pairs = (pair for group in groups for pair in enumerate(rng.sample(group, len(group))))
    return [question for _, question in sorted(pairs, key=lambda pair: pair[0])]


def with_details(question: Question, **details: object) -> Question:
    return replace(question, details={**question.details, **details})


def wrong(problem: Problem, message: Message, *, slipped: Operations = NONE) -> Judgement:
    return Judgement(False, problem, message, NONE, slipped, (), ())


def slip(step: Step, message: Message) -> Judgement:
    """`step` has the result that the pupil gave."""
    slipped = frozenset({step.operation})
    return replace(wrong(Problem.WRONG_STEP, message, slipped=slipped), slips=(step,))


NO_NUMBER = wrong(Problem.UNREADABLE, say(gettext_noop("Type just one number.")))


def number_in(entry: Entry) -> int | None:
    found = re.fullmatch(r"[ =]*([0-9]{1,9}) *", plain(entry.text))
    return int(found[1]) if found else None


def with_blank(calculation: Calculation, place: int) -> str:
    """In the class's signs, with a box for the number at that place."""
    parts = re.split(r"([0-9]+)", written(calculation))
    parts[2 * place + 1] = BLANK
    return "".join(parts)
