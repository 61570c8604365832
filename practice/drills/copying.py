"""Whether a pupil who does no arithmetic would get far in a drill."""

import random
from collections import Counter, defaultdict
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
# So many answers that keep coming are soon noticed.
_REMEMBERED = 2


def can_be_copied(mix: Mix, pools: Sequence[QuestionPool], length: int) -> bool:
    """An estimate, from the number of tries that would cover each question's choices."""
    rng = random.Random(0)
    dealt = [question for _ in range(_SITTINGS) for question in deal(mix, pools, length, rng)]
    # A pupil soon sees that the other signs never come up.
    signs = len(NONE.union(*(each.needed or each.invited for each in dealt)))
    repeated = _points_for_repeating(pools)
    points = (max(_blind_points(each, signs), repeated.get(each.kind, 0)) for each in dealt)
    return fmean(points) >= WARNED_FROM * FULL


def has_few_answers(pools: Sequence[QuestionPool]) -> bool:
    return any(points >= WARNED_FROM * FULL for points in _points_for_repeating(pools).values())


def _points_for_repeating(pools: Sequence[QuestionPool]) -> dict[str, float]:
    """By kind, the mean for a pupil who tries its commonest answers first."""
    answers: defaultdict[str, Counter[object]] = defaultdict(Counter)
    for question in (question for pool in pools for question in pool.questions):
        if not KINDS[question.kind].is_roll:
            answers[question.kind][KINDS[question.kind].secret(question)] += 1
    points = {}
    for kind, counts in answers.items():
        commonest = enumerate(times for _, times in counts.most_common(_REMEMBERED))
        gained = sum(times * (FULL - WRONG_TRY * wrong - LEAST) for wrong, times in commonest)
        points[kind] = LEAST + gained / counts.total()
    return points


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
