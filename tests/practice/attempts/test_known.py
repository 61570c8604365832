import pytest

from games.arithmetic.facts import Fact
from practice.attempts.counting import count
from practice.attempts.facts import fact_marks
from practice.attempts.known import knowledge_in, known_facts
from practice.attempts.recent import still_missed
from practice.attempts.tallying import tally_new_attempts
from tests.practice.reports import work
from tests.practice.reports.work import GIVE_UP, counted, does, tries

SEVEN_EIGHTS = Fact.read("7*8")
OTHER_RECALLS = [work.RECALLS_6_BY_9] * 5


def recalls(*roll, **options):
    return {mark[:-1] for mark in fact_marks(tries(roll, **options)) if mark.endswith("=")}


def test_only_the_steps_before_the_last_are_recalled():
    assert recalls(*work.RECALLS_7_BY_8) == {"7*8"}
    assert recalls([7, 4, 6], 18, "7-4=3, 3*6=18") == {"7-4"}
    assert recalls(*work.KNOWS_7_BY_8) == set()


@pytest.mark.parametrize(
    ("roll", "options"),
    [
        (([7, 8, 3], 59, "7*8+3"), {}),
        (([7, 8, 3], 59, "7*8+3=59"), {}),
        (([7, 8, 3], 59, "7*8=54", "8*7=56, 56+3=59"), {}),
        (([3, 4, 7, 2], 14, "3+4=7, 7*2=14"), {}),
        (work.RECALLS_7_BY_8, {"hints": 1}),
        (work.RECALLS_7_BY_8, {"helped": ["7*8"]}),
    ],
    ids=["a line", "a line to the code", "after a slip", "on a die", "a hint", "help"],
)
def test_a_result_that_was_not_the_pupils_own_is_not_recalled(roll, options):
    assert recalls(*roll, **options) == set()


@pytest.mark.parametrize(
    ("right", "wrong", "state"),
    [
        (0, 0, None),
        (1, 0, "begun"),
        (2, 0, "known"),
        (0, 1, "shaky"),
        (2, 1, "shaky"),
        (3, 1, "known"),
    ],
)
def test_known_takes_two_recalls_and_three_for_each_miss(right, wrong, state):
    rolls = [work.RECALLS_7_BY_8] * right + [work.MISSES_7_BY_8] * wrong
    assert knowledge_in(counted(*OTHER_RECALLS, *rolls)).get(SEVEN_EIGHTS) == state


@pytest.mark.parametrize("others", [[], [*OTHER_RECALLS, *[([6, 7], 42, "6*7=40")] * 8]])
def test_recalls_among_few_others_or_among_mostly_misses_may_be_luck(others):
    assert knowledge_in(counted(*others, *[work.RECALLS_7_BY_8] * 2))[SEVEN_EIGHTS] == "begun"


def test_known_facts_are_read_in_two_queries_tallied_or_not(mia, django_assert_num_queries):
    does(mia, *OTHER_RECALLS, work.RECALLS_7_BY_8)
    tally_new_attempts([mia.pk])
    does(mia, work.RECALLS_7_BY_8)
    with django_assert_num_queries(2):
        assert known_facts(mia) == {SEVEN_EIGHTS, Fact.read("6*9")}


@pytest.mark.parametrize(
    ("answers", "options"),
    [
        ([GIVE_UP], {}),
        (["56/7=8"], {"hints": 4}),
        (["56/9=8", "56/7=8"], {}),
        (["56/9", "56/7"], {}),
        (["56/7=8"], {"helped": ["56/7"]}),
    ],
    ids=["skipped", "shown", "wrong tile", "wrong tile in a line", "helped"],
)
def test_a_fact_that_was_not_found_is_missed_but_not_wrong(answers, options):
    at_tiles = tries(([56, 9, 7], 8, *answers), tiles=True, **options)
    assert still_missed([at_tiles]) == [Fact.read("56/7")]
    assert not count([at_tiles]).missed()


def test_a_missed_fact_is_learnt_by_two_recalls_in_a_row_and_not_by_copying():
    rolls = [tries(work.MISSES_7_BY_8), tries(work.RECALLS_7_BY_8)]
    assert still_missed([*rolls, *[tries(work.KNOWS_7_BY_8)] * 5]) == [SEVEN_EIGHTS]
    assert still_missed([*rolls, tries(work.RECALLS_7_BY_8)]) == []
