"""A picture and a short story. The pupil gives the calculation that it needs, and the result."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.arithmetic.calculation import (
    ALL,
    Calculation,
    Number,
    Operation,
    Value,
    apply,
    operations_of,
    steps_of,
)
from games.arithmetic.checker import Problem, check, check_steps
from games.arithmetic.lines import read
from games.arithmetic.messages import gettext_noop, say
from games.pad import RUN_TOGETHER, Entry, Judgement, runs_together
from practice.exercises.calculated import CalculatedKind, with_details, wrong
from practice.exercises.kind import Numbers
from practice.exercises.question import Question
from practice.exercises.stories import STORIES

_PLUS_AND_MINUS = frozenset({Operation.ADD, Operation.SUBTRACT})
_LETTERS = "abc"
# Two calculations that agree on these numbers are the same one, written differently.
_UNRELATED = (1009, 100_003, 10_000_019)

_USE_THE_NOTE = say(gettext_noop("Use each number in the note once."))
_NO_RESULT = say(gettext_noop("Write = and the result too."))
_OTHER_SIGN = say(gettext_noop("Try another sign. Read the note again."))
_MISFIT = say(gettext_noop("That does not fit the note. Read it again, and picture what happens."))


class CaseNotes(CalculatedKind):
    key = "case_notes"
    title = _("Case notes")
    template = "practice/exercises/case_notes.html"
    order = 15
    refusal = say(
        gettext_noop(
            "No story for “Case notes” fits these settings. Choose a wider range of codes, "
            "or allow more operations."
        )
    )

    def how_many(self, numbers: Numbers) -> int:
        return min(super().how_many(numbers), len(_LETTERS))

    def make(self, plain: Question, numbers: Numbers, rng: random.Random) -> Iterable[Question]:
        *interim, _last = (step.result for step in steps_of(self.solution(plain)))
        # With two steps, a number that comes twice could stand for either of its meanings.
        repeats = interim and len({*plain.dice, *interim}) < len(plain.dice) + len(interim)
        if min(*plain.dice, *interim, plain.code) < 2 or repeats:
            return
        letters = iter(_LETTERS)
        shape = re.sub("[0-9]+", lambda _: next(letters), plain.details["line"])
        named = dict(zip(_LETTERS, plain.dice, strict=False))
        # There is always a sign to choose.
        offered = _PLUS_AND_MINUS if plain.operations <= _PLUS_AND_MINUS else ALL
        for key, story in STORIES.items():
            if story.line == shape:
                dice = tuple(named[letter] for letter in story.order)
                yield with_details(replace(plain, dice=dice, operations=offered), story=key)

    def shows_its_answer(self, question: Question) -> bool:
        return question.code in question.dice

    def judge(self, question: Question, entry: Entry) -> Judgement:
        """The checker's words about a whole answer name the code, so only its steps' are used."""
        work = check_steps(entry.text, question.dice)
        if runs_together(entry.text, work.slips, question.dice):
            return RUN_TOGETHER
        if work.problem in (Problem.DIE_NOT_ROLLED, Problem.DIE_REUSED):
            return wrong(Problem.DIE_NOT_ROLLED, _USE_THE_NOTE)
        if work.problem in (Problem.TOO_LONG, Problem.UNREADABLE) and work.message:
            return wrong(work.problem, work.message)
        lines = read(entry.text).lines
        if not lines or not lines[-1].stated:
            return wrong(Problem.UNREADABLE, _NO_RESULT)
        whole = check(entry.text, question.dice, question.code)
        finished = whole.dice_used == len(question.dice)
        if finished and not self._fits(question, whole.calculation):
            needed = operations_of(self.solution(question))
            if whole.calculation and operations_of(whole.calculation) != needed:
                return replace(wrong(Problem.WRONG_VALUE, _OTHER_SIGN), wrong_sign=True)
            return wrong(Problem.WRONG_VALUE, _MISFIT)
        if not finished and not work.problem and not entry.tapped:
            return wrong(Problem.UNREADABLE, _USE_THE_NOTE)
        return Judgement(
            correct=finished and not work.problem,
            problem=work.problem,
            message=work.message,
            operations=work.operations,
            slipped=work.slipped,
            steps=work.steps,
            slips=work.slips,
            dice_used=whole.dice_used,
            step_holds=not work.problem,
        )

    def unseen(self, code: int, steps: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
        return steps

    def context(self, question: Question) -> Mapping[str, object]:
        story, numbers = STORIES[question.details["story"]], [*question.dice, "?"]
        return {
            "story": say(story.text, **dict(zip(story.order, question.dice, strict=True))),
            "pictures": [
                (*picture.partition(":")[::2], number)
                for picture, number in zip(story.pictures.split(), numbers, strict=True)
            ],
        }

    def _fits(self, question: Question, calculation: Calculation | None) -> bool:
        """2 + 2 makes 4, but is not the calculation for 2 bags of 2 gems."""
        stand_ins: dict[Value, int] = dict(zip(question.dice, _UNRELATED, strict=False))

        def value(part: Calculation) -> Value | None:
            if isinstance(part, Number):
                return stand_ins.get(part.value)
            return apply(value(part.left), part.operation, value(part.right))

        return calculation is not None and value(calculation) == value(self.solution(question))


KINDS = [CaseNotes()]
