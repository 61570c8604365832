"""A line such as 3 − 8 + 9. The pupil gives each of its steps in turn, so none can be avoided."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.arithmetic.beyond import is_true, read_steps, without_result
from games.arithmetic.calculation import Step, steps_of
from games.arithmetic.checker import Problem
from games.arithmetic.messages import gettext_noop, say
from games.pad import Entry, Judgement, false_step
from practice.exercises.calculated import CalculatedKind, wrong
from practice.exercises.kind import Numbers
from practice.exercises.question import Question

_NO_STEPS = say(gettext_noop("Tap each step of the plan, and type its result."))
_OFF_THE_PLAN = gettext_noop("Tap ↶ to go back. The plan’s next step is %(calculation)s.")


class FollowPlan(CalculatedKind):
    key = "follow_plan"
    title = _("Follow the plan")
    template = "practice/exercises/follow_plan.html"
    order = 16
    in_drills = False
    refusal = say(gettext_noop("No plan fits these settings."))

    def make(self, plain: Question, numbers: Numbers, rng: random.Random) -> Iterable[Question]:
        return [replace(plain, tiles=True)]

    def shows_its_answer(self, question: Question) -> bool:
        return question.code in question.dice

    def judge(self, question: Question, entry: Entry) -> Judgement:
        given, plan = read_steps(entry.text), steps_of(self.solution(question))
        if not 0 < len(given) <= len(plan):
            return wrong(Problem.UNREADABLE, _NO_STEPS)
        for place, (step, planned) in enumerate(zip(given, plan, strict=False)):
            turned = _same(Step(step.right, step.operation, step.left, step.result), planned)
            if not (_same(step, planned) or (turned and step.operation.commutes)):
                # 8 − 3 for 3 − 8 is a mistake. Any other step is just not the one that was asked.
                problem = Problem.WRONG_VALUE if turned else Problem.UNREADABLE
                return wrong(problem, say(_OFF_THE_PLAN, calculation=without_result(planned)))
            if not is_true(step):
                return false_step(given[: place + 1], question.beyond)
        so_far = replace(self.right(question), steps=given, step_holds=True)
        return replace(so_far, correct=len(given) == len(plan))

    def unseen(self, code: int, steps: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
        return steps


def _same(step: Step, planned: Step) -> bool:
    return without_result(step) == without_result(planned)


KINDS = [FollowPlan()]
