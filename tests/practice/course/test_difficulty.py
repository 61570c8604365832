import random
from statistics import fmean

import pytest

from games.arithmetic.calculation import Operation
from games.arithmetic.difficulty import difficulty
from games.arithmetic.facts import Fact
from practice.course.difficulty import first_guess
from practice.course.missions import MISSIONS
from practice.course.shelves import rolls_inviting
from practice.exercises.mixes import deal_kept
from practice.exercises.recall import questions_about


def test_rolls_start_from_the_estimate_that_solve_gives():
    for each in rolls_inviting(Operation.DIVIDE)[::10]:
        assert each.guess == difficulty(each.question.dice, each.question.code)


@pytest.mark.parametrize(("dice", "level"), [(2, -1.3), (3, 0.4), (4, 2.6)])
def test_the_scale_is_the_one_that_stored_ratings_are_on(dice, level):
    rolls = [each for operation in Operation for each in rolls_inviting(operation)]
    guesses = [each.guess for each in rolls if each.question.fewest == dice]
    assert fmean(guesses) == pytest.approx(level, abs=0.35)


def test_a_hard_fact_is_harder_and_so_is_asking_for_its_missing_number():
    easy, hard = (
        [first_guess(each) for each in questions_about(Fact.read(fact), random.Random(1))]
        for fact in ("2*3", "6*8")
    )
    assert easy[0] < easy[1] < hard[1]
    assert easy[0] < hard[0] < hard[1]


@pytest.mark.parametrize("key", ["below-zero", "fractions", "last-vault", "every-die"])
def test_the_last_wing_is_harder_than_the_first_mission(key):
    first, last = (
        [first_guess(each) for each in deal_kept(MISSIONS[name].mix, 6, random.Random(1))]
        for name in ("bonds", key)
    )
    assert fmean(first) + 1 < fmean(last)
