"""A calculation, such as 7 × 8 or (9 − 5) × 3. The pupil gives its result."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext_lazy as _

from games.arithmetic import feedback
from games.arithmetic.calculation import Number, operations_of
from games.arithmetic.checker import Problem
from games.arithmetic.lines import Claim
from games.arithmetic.messages import gettext_noop, say
from games.pad import Entry, Judgement
from games.templatetags.arithmetic import written
from games.templatetags.pad import BLANK
from practice.exercises.calculated import NO_NUMBER, CalculatedKind, number_in, slip, wrong
from practice.exercises.calculations import read_line
from practice.exercises.kind import Numbers
from practice.exercises.question import Question


class HiddenCode(CalculatedKind):
    key = "hidden_code"
    title = _("Hidden code")
    template = "practice/exercises/hidden_code.html"
    order = 10
    refusal = say(
        gettext_noop(
            "No “Hidden code” fits these settings. Choose a wider range of codes, "
            "or allow more operations."
        )
    )

    def make(self, plain: Question, numbers: Numbers, rng: random.Random) -> Iterable[Question]:
        return [plain]

    def shows_its_answer(self, question: Question) -> bool:
        return question.code in question.dice

    def judge(self, question: Question, entry: Entry) -> Judgement:
        if (said := number_in(entry)) is None:
            return NO_NUMBER
        if said == question.code:
            return self.right(question)
        side = read_line(question.details["line"])
        message = feedback.false_claim(Claim(side, Number(said)))
        if step := feedback.as_step(side.calculation, said):
            return slip(step, message)
        return wrong(Problem.WRONG_STEP, message, slipped=operations_of(side.calculation))

    def unseen(self, code: int, steps: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
        return steps

    def to_work_out(self, question: Question) -> str:
        return str(question.details["line"])

    def context(self, question: Question) -> Mapping[str, object]:
        line = written(self.solution(question))
        if question.details.get("squared"):
            line = re.sub(r"\b([0-9]+) [×·] \1\b", r"\1²", line)
        return {"blanks": f"{line} = {BLANK}"}


KINDS = [HiddenCode()]
