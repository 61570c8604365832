import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.arithmetic.calculation import ALL, Combination, Number, value_of
from games.arithmetic.checker import check
from games.arithmetic.printer import show
from games.arithmetic.variety import different_ways, gist
from tests.games.arithmetic import naive


def gist_of(line):
    return gist(check(line, range(1, 10), 1).calculation)


@pytest.mark.parametrize(
    "wordings",
    [
        "3+4 4+3",
        "(7-4)*6 6*(7-4)",
        "2+3+7 7+(3+2) 3+7+2",
        "9+2-5 9-5+2 9-(5-2) 2-5+9",
        "8*6/4 8/4*6 6/4*8 6/(4/8)",
        "9*2 9*2*1 2/1*9 9*(4-3)*2 9*2+(1+3-4)",
        "9+5 9+5+1+3-4 4+9-3+5-1",
    ],
)
def test_order_grouping_and_padding_make_no_new_way(wordings):
    assert len(set(map(gist_of, wordings.split()))) == 1


@pytest.mark.parametrize(
    "ways", ["3+4 2+5 8-1 1+2+4", "2+2 2*2", "4-2 4/2", "(7-4)*6 (5-2)*6 3*6", "2*3+4 2*4+3"]
)
def test_other_dice_or_operations_make_a_new_way(ways):
    assert len(set(map(gist_of, ways.split()))) == len(ways.split())


def test_the_ways_of_a_roll_come_once_each_and_the_easiest_first():
    found = different_ways([8, 2, 6], 4, ALL)
    assert list(map(show, found.values())) == [
        "6 − 2",
        "8 ÷ 2",
        "8 − 6 + 2",
        "(8 − 6) × 2",
        "6 × 2 − 8",
    ]


@given(st.lists(naive.dice, min_size=2, max_size=4, unique=True), naive.codes, naive.operation_sets)
def test_no_way_of_a_naive_search_is_missing(roll, code, operations):
    every = {gist(way) for _, way in naive.every_way(roll, code, operations)}
    assert different_ways(roll, code, operations).keys() == every


def mirrored(part):
    if isinstance(part, Number):
        return part
    left, right = mirrored(part.left), mirrored(part.right)
    left, right = (right, left) if part.operation.commutes else (left, right)
    return Combination(left, part.operation, right)


@given(naive.calculations.filter(lambda calculation: value_of(calculation) is not None))
def test_a_gist_is_worth_the_same_and_ignores_the_order_of_sums_and_products(calculation):
    assert gist(mirrored(calculation)) == gist(calculation)
    line = gist(calculation).replace("(+", "(0+").replace("(-", "(0-")
    line = line.replace("(*", "(1*").replace("(/", "(1/")
    assert value_of(check(line, [], 1).calculation) == value_of(calculation)
