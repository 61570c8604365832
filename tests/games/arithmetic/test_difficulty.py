"""Orderings that a teacher would expect of the estimate of difficulty."""

import math
import random
from itertools import combinations, pairwise
from statistics import median

import pytest

from games.arithmetic.calculation import ALL, Operation, Step, read_operations
from games.arithmetic.difficulty import difficulty, effort
from games.arithmetic.facts import Fact
from games.arithmetic.solver import fewest_dice, solve

SIGNS = [frozenset(some) for size in range(1, 5) for some in combinations(Operation, size)]


def rolls(count, dice, faces=9, highest=60):
    rng = random.Random(dice)
    return [
        ([rng.randint(1, faces) for _ in range(dice)], rng.randint(1, highest))
        for _ in range(count)
    ]


def effort_of(text):
    fact = Fact.read(text)
    return effort(Step(fact.left, fact.operation, fact.right, fact.result))


@pytest.mark.parametrize(
    ("dice", "count"), [(1, 30), (2, 150), (3, 150), (4, 100), (5, 20), (6, 6)]
)
def test_there_is_an_estimate_exactly_when_there_is_a_way(dice, count):
    rng = random.Random(1)
    found = 0
    for roll, code in rolls(count, dice, highest=12):
        options = {
            "operations": rng.choice(SIGNS),
            "all_dice": rng.random() < 0.5,
            "fractions": rng.random() < 0.5,
        }
        estimate = difficulty(roll, code, **options)
        assert (estimate is None) == (solve(roll, code, **options) is None)
        assert estimate == difficulty(rng.sample(roll, dice), code, **options)
        found += estimate is not None and math.isfinite(estimate)
    assert found


def test_a_code_that_takes_more_dice_is_usually_harder():
    by_dice = {}
    for roll, code in rolls(60, 5, highest=30) + rolls(60, 5, highest=200):
        by_dice.setdefault(fewest_dice(roll, code), []).append(difficulty(roll, code))
    for easy, hard in pairwise(by_dice[size] for size in range(1, 6)):
        assert median(easy) + 0.5 < median(hard)


@pytest.mark.parametrize("operations", [ALL, read_operations("+")])
def test_a_longer_sum_is_harder(operations):
    rolled = [[4, 7, 5, 9, 6, 8][:size] for size in range(2, 7)]
    estimates = [difficulty(r, sum(r), operations=operations, all_dice=True) for r in rolled]
    assert estimates == sorted(set(estimates))


def test_a_die_that_is_no_help_makes_the_search_harder():
    compared = 0
    for roll, code in rolls(150, 3):
        if (size := fewest_dice(roll, code)) and not any(
            solve([97, *others], code, all_dice=True)
            for fewer in range(size)
            for others in combinations(roll, fewer)
        ):
            assert difficulty([*roll, 97], code) > difficulty(roll, code)
            compared += 1
    assert compared > 20


def test_allowing_fractions_never_makes_a_code_harder():
    for roll, code in rolls(60, 4):
        if (whole := difficulty(roll, code)) is not None:
            assert difficulty(roll, code, fractions=True) <= whole


def test_fewer_signs_to_try_make_the_same_way_easier():
    estimates = [
        difficulty([3, 5, 9], 17, operations=read_operations(s)) for s in ("+", "+-", "+-*/")
    ]
    assert estimates == sorted(set(estimates))


@pytest.mark.parametrize(
    ("easy", "hard"),
    [
        (([2, 3], 5), ([38, 47], 85)),
        (([2, 3, 4], 10), ([17, 23, 41], 432)),
        (([10, 100], 1000), ([27, 37], 999)),
        (([2, 5, 100], 1000), ([7, 11, 12], 924)),
        (([3, 4, 9], 12), ([132, 12, 9], 11)),
    ],
)
def test_plain_cases(easy, hard):
    assert difficulty(*easy) < difficulty(*hard)


def test_many_ways_are_easier_than_few_and_one_with_a_fraction_is_hardest():
    many, few, fraction = (
        difficulty(roll, 24, all_dice=True, fractions=True)
        for roll in ([1, 2, 3, 4], [2, 2, 3, 11], [3, 3, 8, 8])
    )
    assert many < few < fraction


@pytest.mark.parametrize(
    "facts",
    [
        "2+1 3+4 8+7 38+27",
        "3+4 30+40 34+45 38+47",
        "5-2 15-7 52-38",
        "8+7 15-7",
        "6+8 6*8 48/6",
        "8*1 2*8 3*8 6*8 12*8 11*12 23*17",
        "10*8 6*8",
        "7*100 7*13",
        "6/2 24/4 56/7 132/12",
        "12/4 3/4",
        "8-3 3-8",
    ],
)
def test_facts_in_order_of_effort(facts):
    efforts = [effort_of(fact) for fact in facts.split()]
    assert efforts == sorted(set(efforts))


def test_the_table_of_twelve_is_the_hardest_and_either_order_is_the_same():
    tables = {a: [effort_of(f"{a}*{b}") for b in range(2, 13)] for a in range(2, 13)}
    assert max(tables, key=lambda table: sum(tables[table])) == 12
    assert list(map(list, zip(*tables.values(), strict=True))) == list(tables.values())
