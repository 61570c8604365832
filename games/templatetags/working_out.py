"""Help with working out, and its pictures, in the language and notation of the page."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.arithmetic.beyond import beyond_in
from games.arithmetic.calculation import Combination, Number, Value
from games.arithmetic.facts import Fact
from games.pad import Judgement
from games.templatetags.arithmetic import notation, sign, worded, written
from games.working_out.asking import Asked, asked, slip_in
from games.working_out.choosing import Known
from games.working_out.describing import describe
from games.working_out.drawing import draw
from games.working_out.sheet import Sheet, sheet_for
from games.working_out.way import Diagram, Task

register = template.Library()


@register.simple_tag
def working_out(
    subject: Judgement | Asked | Fact | str | None,
    known: Known = (),
    answer: Value | None = None,
    question: Fact | str | None = None,
) -> str:
    """The help for a slip or a calculation, to be put inside #verdict. Empty if there is none."""
    if isinstance(subject, Judgement):
        found, answer = slip_in(subject, question)
    elif isinstance(subject, Asked):
        found = subject
    else:
        found = asked(subject) if subject else None
    if not found:
        return ""
    sheet = sheet_for(found, answer, known)
    if sheet.obstacle and sheet.slip and not sheet.pictures[0]:
        return ""  # the verdict says it all
    return render_to_string("games/working_out/_sheet.html", _context(sheet))


def drawn(picture: Diagram, results: Sequence[int] = ()) -> SafeString:
    return mark_safe(draw(picture, " ".join(map(worded, describe(picture))), notation(), results))


def _context(sheet: Sheet) -> dict[str, Any]:
    gap = sheet.asked.gap
    whole = gap.around(notation()) if gap else (f"{written(sheet.asked.calculation)} =", "")
    return {
        "sheet": sheet,
        "whole": whole,
        "pictures": [picture and drawn(picture) for picture in sheet.pictures],
        "tasks": [
            (task, _around_the_box(task), sheet.trails(task), _key_for(task.fact))
            for task in sheet.tasks
        ],
    }


def _key_for(fact: Fact) -> str | None:
    return beyond_in(Combination(Number(fact.left), fact.operation, Number(fact.right)))


def _around_the_box(task: Task) -> tuple[str, str]:
    left, operation, right = task.fact.left, task.fact.operation, task.fact.right
    if not task.as_gap:
        return f"{left} {sign(operation)} {right} =", ""
    if operation.goes_first:
        return "", f"{sign('*')} {right} = {left}"
    return f"{right} +", f"= {left}"
