"""Numbers and a code, such as 8 ▢ 2 ▢ 3 = 12. The pupil gives any signs that make it true."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from django.utils.translation import gettext_lazy as _

from games.arithmetic import feedback
from games.arithmetic.calculation import (
    Calculation,
    Number,
    Operation,
    Value,
    apply,
    in_order,
    value_of,
)
from games.arithmetic.characters import plain
from games.arithmetic.checker import Problem
from games.arithmetic.messages import gettext_noop, say
from games.arithmetic.printer import show
from games.arithmetic.puzzles import NoPuzzles
from games.pad import Entry, Judgement
from games.templatetags.pad import BLANK
from practice.exercises.calculated import MOST_NUMBERS, CalculatedKind, wrong
from practice.exercises.calculations import read_line
from practice.exercises.kind import Numbers
from practice.exercises.question import Question

# At most one guess in this many is right. So no question has only one box.
GUESSES = 8


class MissingSigns(CalculatedKind):
    key = "missing_signs"
    title = _("Missing signs")
    template = "practice/exercises/missing_signs.html"
    order = 12
    refusal = say(
        gettext_noop(
            "With these settings “Missing signs” could be guessed, or has no question. "
            "Allow more operations, or choose a wider range of codes."
        )
    )

    def how_many(self, numbers: Numbers) -> int:
        for count in range(super().how_many(numbers), MOST_NUMBERS + 1):
            if len(numbers.operations) ** (count - 1) >= GUESSES:
                return count
        raise NoPuzzles(self.refusal)

    def make(self, plain: Question, numbers: Numbers, rng: random.Random) -> Iterable[Question]:
        line = plain.details["line"]
        if plain.tiles and "(" in line:
            return []
        # With places in place of the numbers, each way to fill the boxes is read only once.
        places = iter(range(len(plain.dice)))
        frame = re.sub("[0-9]+", lambda _: str(next(places)), line)
        guesses = list(product(in_order(plain.operations), repeat=len(plain.dice) - 1))
        right = sum(
            _value(read_line(_filled(frame, signs)).calculation, plain.dice) == plain.code
            for signs in guesses
        )
        return [plain] if right * GUESSES <= len(guesses) else []

    def judge(self, question: Question, entry: Entry) -> Judgement:
        signs = re.sub("[ ,;]", "", plain(entry.text))
        if len(signs) != len(question.dice) - 1 or not re.fullmatch("[-+*/]+", signs):
            return wrong(Problem.UNREADABLE, say(gettext_noop("Put one sign in each box.")))
        for operation in map(Operation, signs):
            if operation not in question.operations:
                message = feedback.forbidden(operation, question.operations)
                return wrong(Problem.FORBIDDEN_OPERATION, message)
        side = read_line(_filled(question.details["line"], signs))
        if value_of(side.calculation) == question.code:
            return self.right(question, side.calculation)
        if value_of(side.left_to_right) == question.code:
            message = say(
                gettext_noop("Nearly! But %(times)s and %(divide)s come first. Try other signs."),
                times=Operation.MULTIPLY,
                divide=Operation.DIVIDE,
            )
        else:
            message = say(
                gettext_noop("%(calculation)s does not make %(number)s. Try other signs."),
                calculation=side.calculation,
                number=question.code,
            )
        return wrong(Problem.WRONG_VALUE, message)

    def secret(self, question: Question) -> str:
        return re.sub("[^-+*/]", "", question.details["line"])

    def context(self, question: Question) -> Mapping[str, object]:
        asked = re.sub("[-+*/]", BLANK, plain(show(self.solution(question))))
        mixed = len({sign.goes_first for sign in question.operations}) > 1
        return {"blanks": f"{asked} = {question.code}", "order_matters": mixed and "(" not in asked}


def _filled(line: str, signs: Iterable[str]) -> str:
    remaining = iter(signs)
    return re.sub("[-+*/]", lambda _: next(remaining), line)


def _value(frame: Calculation, numbers: Sequence[int]) -> Value | None:
    if isinstance(frame, Number):
        return numbers[int(frame.value)]
    return apply(_value(frame.left, numbers), frame.operation, _value(frame.right, numbers))


KINDS = [MissingSigns()]
