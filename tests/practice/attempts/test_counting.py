import pytest

from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from practice.attempts.counting import Counts, Share
from practice.attempts.facts import fact_at, place_of
from practice.reports.operations import row_of
from tests.practice.reports import work
from tests.practice.reports.work import GIVE_UP, counted, tries


def use(counts, sign):
    return row_of(None, counts).uses["+-*/".index(sign)]


def test_a_roll_counts_once_however_many_tries_it_took():
    times = use(counted(([7, 8], 56, "7*8=54", "7*8=55", "7*8=56")), "*")
    assert (times.used, times.invited, times.right) == (1, 1, Share(0, 1))


def test_counting_try_by_try_gives_the_same_as_counting_the_roll():
    counts, all_tries = Counts(), tries(work.FORGETS_BRACKETS)
    for upto in (1, 2):
        counts.add_try(all_tries[:upto])
    assert counts == counted(work.FORGETS_BRACKETS)


def test_an_idle_operation_is_not_used():
    assert use(counted(([3, 4, 1], 7, "(3+4)*1")), "*").used == 0


def test_an_invited_operation_that_was_left_out_is_a_missed_chance():
    counts = counted(([8, 2, 2], 4, "2+2"), work.DIVIDES)
    assert use(counts, "/").chances == Share(1, 2)


def test_too_few_rolls_give_no_percentage_not_even_zero():
    assert [Share(0, n).percent for n in (0, 4, 5)] == [None, None, 0]


def test_the_first_go_at_a_fact_decides_and_its_order_does_not_matter():
    counts = counted(work.MISSES_7_BY_8, work.KNOWS_7_BY_8)
    assert counts.wrong(Fact.read("7*8")) == Share(1, 2)


def test_a_right_step_sent_again_with_the_next_counts_once():
    counts = counted(([7, 4, 6], 18, "7-4=3, 3*6=19", "7-4=3, 3*6=18"))
    assert dict(counts.facts) == {"7-4": 1, "7-4=": 1, "3*6": 1, "3*6!": 1}


def test_steps_that_the_checker_or_a_hint_worked_out_are_not_known_facts():
    assert not counted(([7, 4, 6], 18, "7+4+6", GIVE_UP)).facts
    assert dict(counted(work.KNOWS_7_BY_8, hints=4).facts) == {"7*8?": 1}


@pytest.mark.parametrize("text", ["3+4", "13-8", "7*8", "56/7"])
def test_a_fact_is_found_again_at_its_place(text):
    fact = Fact.read(text)
    assert fact_at(fact.operation, *place_of(fact)) == fact


@pytest.mark.parametrize(
    ("roll", "sign"),
    [
        (([6, 1], 7, "6*1=7", "6+1=7"), "*"),
        (([6, 1], 5, "6/1=5", "6-1=5"), "/"),
        (([3, 3, 5], 8, "3-3=0, 5+0=8"), "+"),
        (([2, 3, 4, 5], 9, "2*3=5, 4+5=9"), "*"),
    ],
)
def test_a_wrong_result_is_a_slip_even_in_a_step_that_does_no_work(roll, sign):
    assert use(counted(roll), sign).right == Share(0, 1)


def test_kinds_of_slip_are_counted_against_the_steps_that_allow_them():
    counts = counted(
        ([38, 27], 65, "38+27=55", "38+27=65"), ([38, 27], 65, "38+27=65"), ([3, 4], 7, "3+4=7")
    )
    assert counts.share("slip:lost_carry", "could:lost_carry") == Share(1, 2)


@pytest.mark.parametrize(
    ("roll", "hints", "right"),
    [
        (([9, 4], 5, "9+4"), 0, Share(0, 0)),
        (([9, 4], 5, "9+4=5"), 0, Share(0, 1)),
        (([9, 9], 18, "9+9"), 0, Share(1, 1)),
        (([9, 9], 18, "9+9=18"), 2, Share(1, 1)),
        (([9, 9], 18, "9+9=18"), 3, Share(0, 0)),
        (([9, 9], 18, "9+9=17"), 4, Share(0, 1)),
    ],
)
def test_facts_and_operations_count_the_same_results(roll, hints, right):
    counts = counted(roll, hints=hints)
    fact = Fact(min(roll[0]), Operation.ADD, max(roll[0]))
    assert use(counts, "+").right == counts.wrong(fact).rest == right
    assert use(counts, "+").used == 1
