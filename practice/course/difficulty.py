"""How hard a question looks from its features, on the scale of the pupils' ratings."""

import math

from games.arithmetic.calculation import ALL, Operation, Operations, operations_of
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question

_CANNOT_BE_CRACKED = 0.5
_TWO_DICE = -2.2
_FURTHER_STEP = 1.7
_SPARE_DIE = 0.45
_OPERATION = dict(zip(Operation, (0.0, 0.2, 0.5, 0.7), strict=True))
_FURTHER_OPERATION = 0.3
_SIZE = 0.4
# For the kinds that are no rolls: with one step, and what each further step adds.
_STEPS = {
    "hidden_code": (-2.4, 0.6),
    "missing_die": (-1.9, 0.7),
    "case_notes": (-1.7, 0.7),
    "follow_plan": (-1.0, 0.7),
    "find_slip": (-2.0, 0.5),
    "missing_signs": (-2.4, 1.4),
}
# How far one answer moves a question's difficulty.
PACE = 0.1


def first_guess(question: Question) -> float:
    if question.fewest is None:
        return _CANNOT_BE_CRACKED
    one_step, further = _STEPS.get(question.kind, (_TWO_DICE, _FURTHER_STEP))
    needed = question.needed if question.invited else involved(question)
    # A pupil must manage the hardest operation needed, or else may pick the easiest invited.
    easiest = min((_OPERATION[each] for each in question.invited), default=0)
    return (
        one_step
        + further * (question.fewest - 2)
        + _SPARE_DIE * (len(question.dice) - question.fewest)
        + max((_OPERATION[each] for each in needed), default=easiest)
        + _FURTHER_OPERATION * max(len(needed) - 1, 0)
        + _SIZE * math.log(max(question.code, *question.dice) / 10)
    )


def involved(question: Question) -> Operations:
    kind = KINDS[question.kind]
    if kind.is_roll:
        return question.needed or question.invited or ALL
    solution = kind.solution(question)
    return operations_of(solution) if solution else ALL


def name_of(question: Question) -> str:
    """The name under which a question's difficulty is kept."""
    if line := question.details.get("line"):
        return f"{question.kind}:{line}"
    return f"{','.join(map(str, sorted(question.dice)))}={question.code}"
