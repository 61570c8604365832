"""Whether a pupil who does no arithmetic would get far in a drill."""

import random
from collections.abc import Sequence
from math import comb
from statistics import fmean

from games.arithmetic.calculation import NONE
from practice.attempts.grading import FULL, LEAST, WRONG_TRY
from practice.exercises.catalogue import KINDS
from practice.exercises.kind import QuestionPool
from practice.exercises.kinds.missing_signs import GUESSES, MissingSigns
from practice.exercises.mixes import Mix, deal
from practice.exercises.question import Question

# A star takes half the points. From this share on average, luck often supplies the rest.
WARNED_FROM = 1 / 3
_SITTINGS = 5


def can_be_copied(mix: Mix, pools: Sequence[QuestionPool], length: int) -> bool:
    """An estimate, from the number of tries that would cover each question's choices."""
    rng = random.Random(0)
    dealt = [question for _ in range(_SITTINGS) for question in deal(mix, pools, length, rng)]
    # A pupil soon sees that the other signs never come up.
    signs = len(NONE.union(*(each.needed or each.invited for each in dealt)))
    return fmean(_blind_points(question, signs) for question in dealt) >= WARNED_FROM * FULL


def _blind_points(question: Question, signs: int) -> float:
    kind = KINDS[question.kind]
    if kind.may_be_refused:
        return 0 if question.fewest else FULL
    if isinstance(kind, MissingSigns):
        choices = GUESSES
    elif kind.is_roll and (size := question.fewest):
        steps = size - 1 - bool(question.must_use)
        # With × or ÷ among several steps, their order matters too.
        orders = size - 1 if any(sign.goes_first for sign in question.invited) else 1
        choices = comb(len(question.dice), size) * signs**steps * orders
    else:
        return LEAST
    return fmean(max(FULL - WRONG_TRY * wrong, LEAST) for wrong in range(choices))
