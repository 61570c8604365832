"""What a pad sends for each kind of question."""

import re
from collections.abc import Iterable

from games.arithmetic.calculation import Step, steps_of
from games.arithmetic.printer import show, show_step
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question


def right_answer(question: Question) -> str:
    """Empty if it cannot be cracked."""
    solution = KINDS[question.kind].solution(question)
    if solution is None:
        return ""
    match question.kind:
        case "hidden_code":
            return str(question.code)
        case "missing_die":
            return str(question.dice[question.details["hidden"]])
        case "missing_signs":
            return " ".join(re.findall("[-+*/]", question.details["line"]))
        case "find_slip":
            assert question.fact
            return f"{question.fact}={question.fact.result}"
        case "case_notes" | "follow_plan":
            return tapped(steps_of(solution))
    return show(solution)


def tapped(steps: Iterable[Step]) -> str:
    return ", ".join(map(show_step, steps))
