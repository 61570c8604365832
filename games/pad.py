"""Judges what the calculation pad sends: a typed line, or the tapped steps so far."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpResponse, QueryDict
from django_htmx.http import trigger_client_event

from classrooms.text import tidy
from games.arithmetic import feedback
from games.arithmetic.beyond import Beyond, for_checker, is_true, read_steps, without_result
from games.arithmetic.calculation import NONE, Operation, Operations, Step, apply
from games.arithmetic.characters import plain
from games.arithmetic.checker import Problem, check, check_steps
from games.arithmetic.messages import Message, gettext_noop, say

# One more than the checker reads, so that it can say "too long".
KEPT_LENGTH = 201


@dataclass(frozen=True)
class Entry:
    text: str
    tapped: bool = False

    @classmethod
    def sent(cls, form: QueryDict) -> "Entry":
        text = form.get("answer", "").strip()[:KEPT_LENGTH].replace("\x00", "\ufffd")
        return cls(text if tidy(text) else "", form.get("tapped") == "1")


@dataclass(frozen=True)
class Judgement:
    correct: bool
    problem: Problem | None
    message: Message | None
    operations: Operations
    slipped: Operations
    steps: tuple[Step, ...]
    slips: tuple[Step, ...]
    dice_used: int = 0
    # The newest tapped step is true, so the pad keeps it, whether or not it reaches the code.
    step_holds: bool = False
    # The pad has a key for such results, so the help with a slip may lead to one.
    beyond: Beyond | None = None
    # The fault is in the choice of sign, so the pad goes back to it.
    wrong_sign: bool = False

    @property
    def on_the_way(self) -> bool:
        """A true step that is not yet an answer."""
        return not self.correct and self.problem is None


RUN_TOGETHER = Judgement(
    correct=False,
    problem=Problem.UNREADABLE,
    message=say(gettext_noop("Two steps ran together. Put ; between them.")),
    operations=NONE,
    slipped=NONE,
    steps=(),
    slips=(),
)


def runs_together(text: str, slips: Sequence[Step], dice: Sequence[int]) -> bool:
    """As in 8*4=3232-4=28: a true result, and then at once the next step's first number."""
    for slip in slips:
        result = apply(slip.left, slip.operation, slip.right)
        joined = (f"{result}{number}" for number in (result, *dice))
        if str(slip.result) in joined and re.search(rf"= *{slip.result} *[-+*/]", plain(text)):
            return True
    return False


def judge(
    entry: Entry,
    *,
    dice: Sequence[int],
    code: int,
    operations: Operations,
    must_use: Operation | None = None,
    beyond: Beyond | None = None,
) -> Judgement:
    if beyond and (steps := read_steps(entry.text)):
        if not is_true(steps[-1]):
            return false_step(steps, beyond)
        entry = Entry(for_checker(steps), entry.tapped)
    step_holds = False
    if entry.tapped and "=" in entry.text:
        so_far = check_steps(entry.text, dice, operations=operations)
        step_holds = so_far.problem is None and bool(so_far.steps)
        # True steps are exploring until they reach the code, even when no dice are left.
        if not step_holds or so_far.steps[-1].result != code:
            return Judgement(
                correct=False,
                problem=so_far.problem,
                message=so_far.message,
                operations=so_far.operations,
                slipped=so_far.slipped,
                steps=so_far.steps,
                slips=so_far.slips,
                step_holds=step_holds,
            )
    verdict = check(entry.text, dice, code, operations=operations, must_use=must_use)
    if runs_together(entry.text, verdict.slips, dice):
        return RUN_TOGETHER
    return Judgement(
        correct=verdict.correct,
        problem=verdict.problem,
        message=verdict.advice if verdict.correct else verdict.message,
        operations=verdict.operations,
        slipped=frozenset() if step_holds else verdict.slipped,
        steps=verdict.steps,
        slips=verdict.slips,
        dice_used=verdict.dice_used,
        step_holds=step_holds,
    )


def false_step(steps: tuple[Step, ...], beyond: Beyond | None) -> Judgement:
    """For tapped steps of which the last is false."""
    last = steps[-1]
    return Judgement(
        correct=False,
        problem=Problem.WRONG_STEP,
        message=feedback.does_not_make(without_result(last), last.result),
        operations=frozenset(step.operation for step in steps),
        slipped=frozenset({last.operation}),
        steps=steps,
        slips=(last,),
        beyond=beyond,
    )


def tell_pad(response: HttpResponse, judgement: Judgement, *, afresh: bool = False) -> HttpResponse:
    """With `afresh` the pad is emptied, for another way with the same dice."""
    told = {
        "afresh": afresh,
        "holds": judgement.step_holds,
        "slipped": bool(judgement.slipped or judgement.slips),
        "wrongSign": judgement.wrong_sign,
    }
    return trigger_client_event(response, "pad:judged", told)
