"""Rolls a pupil's dice, and finds a code for them at the pupil's own level.

A level is a difficulty (games.arithmetic.difficulty). It starts from the pupil's rating, and then
moves so that everybody opens lasers at the same pace.
"""

import random

from games.arithmetic.calculation import Operation, Operations, apply, in_order, is_idle, is_whole
from games.arithmetic.difficulty import difficulty
from games.arithmetic.solver import survey
from practice.exercises.question import Question

DICE = 6
# One die would crack its code without any calculation.
FEWEST_DICE = 2
SECONDS_A_LASER = 17
LOWEST, HIGHEST = -2.0, 3.0
# Against the clock, pupils start this far below their rating.
_BELOW_RATING = 0.6
# How far the level moves for each laser that a pupil is ahead or behind, and at most at once.
_PACE, _MOST_BEHIND = 0.4, 2.5
# A crack in this share of the usual time raises it further, for pupils whose rating is too low.
_EASY_SHARE, _LEAP = 0.25, 0.7
# From each of these levels on, a code is made of one more die.
_LONGER_FROM = (-0.5, 1.2)
_CANDIDATES, _MOST_DRAWS = 4, 40


def first_level(rating: float) -> float:
    return _within_bounds(rating - _BELOW_RATING)


def next_level(level: float, *, lasers: int, seconds: float) -> float:
    """Only time lowers it, so passing on roll after roll does not bring easy codes."""
    ahead = max(lasers - seconds / SECONDS_A_LASER, -_MOST_BEHIND)
    far_too_easy = seconds < _EASY_SHARE * lasers * SECONDS_A_LASER
    return _within_bounds(level + _PACE * ahead + _LEAP * far_too_easy)


def lasers_for(dice: int) -> int:
    """A code that is cracked with saved dice opens two."""
    return 1 if dice == DICE else 2


def dice_saved(dice: int, used: int) -> int:
    """0 ends the turn."""
    return dice - used if dice - used >= FEWEST_DICE else 0


def deal(
    *, saved: int, level: float, operations: Operations, faces: int, wanted: str, rng: random.Random
) -> Question:
    """It can always be cracked, and no die shows it. It invites one of the `wanted` signs."""
    while True:
        dice = tuple(rng.randint(1, faces) for _ in range(saved or DICE))
        sign = Operation(rng.choice(wanted)) if wanted else None
        if codes := _candidates(dice, level, operations, sign, rng):
            questions = [_question(dice, code, operations) for code in codes]
            return min(questions, key=lambda question: _misfit(question, level, wanted))


def _question(dice: tuple[int, ...], code: int, operations: Operations) -> Question:
    offer = survey(dice, code, operations=operations)
    return Question("crack", dice, code, operations, offer.fewest, offer.invited, offer.needed)


def _misfit(question: Question, level: float, wanted: str) -> float:
    """At the door, a code is better if its shortest ways lead past no lock."""
    hard = difficulty(question.dice, question.code, operations=question.operations) or 0
    astray = bool(wanted) and question.fewest == FEWEST_DICE and question.invited - set(wanted)
    return abs(hard - level) + bool(astray)


def _candidates(
    dice: tuple[int, ...],
    level: float,
    operations: Operations,
    sign: Operation | None,
    rng: random.Random,
) -> list[int]:
    size = min(FEWEST_DICE + sum(level >= each for each in _LONGER_FROM), len(dice))
    highest = 12 * 1.8 ** (level - LOWEST)
    codes: list[int] = []
    for draw in range(_MOST_DRAWS):
        # With ÷ alone, say, long chains are rare.
        size = size if codes or 2 * draw < _MOST_DRAWS else FEWEST_DICE
        code = _some_result(rng.sample(dice, size), operations, sign, rng)
        if not 1 < code <= min(highest, 150) or code in dice or code in codes:
            continue
        if sign is None or sign in survey(dice, code, operations=operations).invited:
            codes.append(code)
        if len(codes) == _CANDIDATES:
            break
    return codes


def _some_result(
    numbers: list[int], operations: Operations, first: Operation | None, rng: random.Random
) -> int:
    """Of a chain of steps through the numbers. 0 if a step is idle or not whole."""
    result = numbers[0]
    for number in numbers[1:]:
        operation, first = first or rng.choice(in_order(operations)), None
        left, right = max(result, number), min(result, number)
        made = apply(left, operation, right)
        if not made or not is_whole(made) or is_idle(left, operation, right):
            return 0
        result = int(made)
    return result


def _within_bounds(level: float) -> float:
    return min(max(level, LOWEST), HIGHEST)
