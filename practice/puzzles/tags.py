from collections.abc import Iterable
from fractions import Fraction

from django import template
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.arithmetic.beyond import read_steps
from games.arithmetic.checker import Problem
from games.templatetags.arithmetic import equation, in_class_signs, sign
from practice.attempts import grading
from practice.attempts.tries import read_step
from practice.course.missions import MISSIONS, Mission
from practice.drills.presets import PRESETS
from practice.models import Attempt, Run
from practice.models.drills import CODES, REVIEW
from practice.today.titles import title_for

register = template.Library()
register.filter("stars", grading.stars)
register.filter("percent", grading.percent)

PROBLEMS = {
    Problem.TOO_LONG: _("Too long to read"),
    Problem.UNREADABLE: _("Could not be read"),
    Problem.DIE_NOT_ROLLED: _("Used a number that was not rolled"),
    Problem.DIE_REUSED: _("Used a die twice"),
    Problem.DIVISION_BY_ZERO: _("Divided by 0"),
    Problem.NEEDS_BRACKETS: _("Forgot brackets"),
    Problem.WRONG_STEP: _("Wrong result in a step"),
    Problem.WRONG_VALUE: _("Does not make the code"),
    Problem.FORBIDDEN_OPERATION: _("Used an operation that was not allowed"),
    Problem.MISSING_OPERATION: _("Did not use the given operation"),
}


@register.filter
def has_skips(run: Run) -> bool:
    return Attempt.objects.filter(puzzle__run=run, action=Attempt.Action.GIVE_UP).exists()


@register.filter
def run_title(run: Run) -> str:
    if run.drill:
        return title_for(run.drill.title, run.pupil.classroom)
    if mission := MISSIONS.get(run.mission):
        return gettext(mission.title)
    if run.preset in (REVIEW, CODES):
        return gettext("Do you still know it?") if run.preset == REVIEW else gettext("Your codes")
    return str(PRESETS[run.preset].title) if run.preset in PRESETS else gettext("Practise")


@register.filter
def mastery_rule(rule: Run | Mission) -> str:
    if not rule.goal:
        return gettext("Play a full game. Crack half your codes at the first try, with no hint.")
    sentence = gettext("Get %(goal)s of %(length)s right at the first try, with no hint.")
    return sentence % {"goal": rule.goal, "length": rule.length}


@register.filter
def sign_chips(operations: Iterable[str]) -> str:
    """In a sentence, a bare · or : would read as punctuation."""
    shown = ([sign(operation)] for operation in "+-*/" if operation in operations)
    return format_html_join(" ", '<span class="sign-chip">{}</span>', shown)


@register.filter
def typed_in_class_signs(answer: str) -> str:
    steps = read_steps(answer)
    # The stroke of a fraction is no sign.
    if any(isinstance(step.result, Fraction) for step in steps):
        return "; ".join(map(equation, steps))
    return in_class_signs(answer.translate(str.maketrans("*·/:-", "××÷÷−")))


@register.filter
def problem_name(problem: str) -> str:
    return str(PROBLEMS[Problem(problem)])


@register.filter
def stored_steps(steps: list[list[str]]) -> list[str]:
    return [equation(read_step(step)) for step in steps]


@register.filter
def as_written(attempt: Attempt) -> list[str]:
    return stored_steps(attempt.steps) or [attempt.answer]


@register.simple_tag
def grade_rule() -> dict[str, object]:
    one, two, three = grading.STARS_FROM
    return {
        "full": grading.FULL,
        "wrong": grading.WRONG_TRY,
        "hint": grading.HINT,
        "spare": grading.SPARE_DICE,
        "least": grading.LEAST,
        "one": one,
        "two": two,
        "three": three,
    }
