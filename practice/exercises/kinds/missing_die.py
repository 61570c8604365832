"""An equation with a number missing, such as 6 × ▢ = 42. The pupil gives the number."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.arithmetic import feedback
from games.arithmetic.calculation import (
    Calculation,
    operations_of,
)
from games.arithmetic.checker import Problem
from games.arithmetic.messages import gettext_noop, say
from games.arithmetic.puzzles import TileRecipe
from games.pad import Entry, Judgement
from games.working_out.asking import MISSING, Gap
from practice.exercises.calculated import (
    NO_NUMBER,
    CalculatedKind,
    number_in,
    slip,
    with_blank,
    with_details,
    wrong,
)
from practice.exercises.calculations import read_line
from practice.exercises.kind import Numbers
from practice.exercises.question import Question

# With fewer, a pupil could type the table's own number without a look at the question.
_MANY_TABLES = 6


class MissingDie(CalculatedKind):
    key = "missing_die"
    title = _("Missing die")
    template = "practice/exercises/missing_die.html"
    order = 11
    refusal = say(
        gettext_noop(
            "No “Missing die” fits these settings. Choose a wider range of codes, "
            "or allow more operations."
        )
    )

    def make(self, plain: Question, numbers: Numbers, rng: random.Random) -> Iterable[Question]:
        fact = plain.fact
        if (
            isinstance(numbers, TileRecipe)
            and fact
            and fact.operation.goes_first
            and 0 < len({each.right for each in numbers.facts}) < _MANY_TABLES
        ):
            yield with_details(plain, hidden=0)
            if fact.operation.commutes and fact.left != fact.right:
                turned = replace(plain, dice=plain.dice[::-1])
                yield with_details(turned, line=f"{fact.right}*{fact.left}", hidden=1)
        else:
            yield from (with_details(plain, hidden=place) for place in range(len(plain.dice)))

    def shows_its_answer(self, question: Question) -> bool:
        return [*question.dice, question.code].count(_missing(question)) > 1

    def judge(self, question: Question, entry: Entry) -> Judgement:
        if (said := number_in(entry)) is None:
            return NO_NUMBER
        if said == _missing(question):
            return self.right(question)
        message = say(
            gettext_noop("%(number)s does not fit. %(calculation)s does not make %(code)s."),
            number=said,
            calculation=read_line(_filled(question, str(said))).calculation,
            code=question.code,
        )
        backwards = self._backwards(question)
        # Reports count it against the signs on the screen, as they count a right answer for them.
        slipped = operations_of(self.solution(question))
        if step := feedback.as_step(backwards, said):
            return replace(slip(step, message), slipped=slipped)
        return wrong(Problem.WRONG_STEP, message, slipped=slipped)

    def unseen(self, code: int, steps: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
        return steps

    def to_work_out(self, question: Question) -> str:
        return f"{_filled(question, '?')}={question.code}"

    def secret(self, question: Question) -> int:
        return question.dice[int(question.details["hidden"])]

    def context(self, question: Question) -> Mapping[str, object]:
        line = with_blank(self.solution(question), question.details["hidden"])
        return {"blanks": f"{line} = {question.code}", "missing": _missing(question)}

    def _backwards(self, question: Question) -> Calculation:
        line = read_line(_filled(question, str(MISSING))).calculation
        return Gap(line, question.code).inverse()


def _missing(question: Question) -> int:
    place: int = question.details["hidden"]
    return question.dice[place]


def _filled(question: Question, text: str) -> str:
    parts = re.split(r"([0-9]+)", question.details["line"])
    parts[2 * question.details["hidden"] + 1] = text
    return "".join(parts)


KINDS = [MissingDie()]
