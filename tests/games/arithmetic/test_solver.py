import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from games.arithmetic.calculation import (
    ALL,
    NONE,
    Operation,
    is_whole,
    numbers_of,
    read_operations,
    spell,
    steps_of,
    value_of,
)
from games.arithmetic.checker import check
from games.arithmetic.printer import Notation, show, show_step
from games.arithmetic.solver import Solver, fewest_dice, solve, survey
from games.arithmetic.store import Store
from tests.games.arithmetic import naive


@pytest.mark.parametrize(
    ("dice", "code", "options", "way"),
    [
        ([9, 8, 7, 2, 1, 5], 5, {}, "5"),
        ([9, 8, 7, 2, 1, 5], 18, {}, "9 × 2"),
        ([2, 2], 4, {}, "2 + 2"),
        ([7, 4, 6], 18, {}, "(7 − 4) × 6"),
        ([9, 2, 8, 1], 18, {"operations": read_operations("+-")}, "9 + 1 + 8"),
        ([3, 1, 2], 6, {"all_dice": True}, "3 + 2 + 1"),
        ([4, 8, 2], 4, {"must_use": Operation.DIVIDE}, "8 ÷ 2"),
        ([1, 5, 6, 7], 15, {"fractions": True}, "6 ÷ (7 ÷ 5 − 1)"),
    ],
)
def test_the_simplest_way_with_the_fewest_dice_is_found(dice, code, options, way):
    assert show(solve(dice, code, **options).calculation) == way


@pytest.mark.parametrize(("dice", "code"), [([2, 1, 7], 18), ([1, 5, 6, 7], 15), ([], 3)])
def test_some_rolls_have_no_way_with_whole_numbers(dice, code):
    assert solve(dice, code) is None
    assert survey(dice, code).invited == NONE


def test_more_than_six_dice_are_refused():
    with pytest.raises(ValueError, match="up to 6"):
        solve([1] * 7, 7)


def test_a_survey_tells_invited_needed_and_allowed_apart():
    found = survey([8, 2, 6], 4)
    assert (found.fewest, spell(found.invited), spell(found.needed)) == (2, "-/", "")
    assert spell(found.allowed) == "+-*/"
    assert spell(survey([8, 2], 4).needed) == "/"


@given(naive.rolls, naive.codes, naive.operation_sets, st.booleans())
def test_the_solver_agrees_with_a_naive_search(roll, code, operations, fractions):
    ways = naive.every_way(roll, code, operations, fractions=fractions)
    solution = solve(roll, code, operations=operations, fractions=fractions)
    assert (solution and len(solution.dice)) == (ways[0][0] if ways else None)
    with_all = solve(roll, code, operations=operations, fractions=fractions, all_dice=True)
    assert bool(with_all) == any(size == len(roll) for size, _ in ways)


@given(st.lists(naive.dice, min_size=2, max_size=4), st.integers(1, 20), naive.operation_sets)
def test_surveys_and_demanded_operations_agree_with_the_checker(roll, code, operations):
    ways = naive.every_way(roll, code, operations)
    worked = [(size, check(show(way), roll, code).operations) for size, way in ways]
    found = survey(roll, code, operations=operations)
    assert found.allowed == NONE.union(*(used for _, used in worked))
    assert found.invited == NONE.union(*(used for size, used in worked if size == found.fewest))
    for operation in operations:
        avoidable = naive.fewest(roll, code, operations - {operation})
        assert (operation in found.needed) == bool(ways and not avoidable)
        solution = solve(roll, code, operations=operations, must_use=operation)
        shortest = min((size for size, used in worked if operation in used), default=None)
        assert (solution and len(solution.dice)) == shortest


@given(
    st.lists(st.integers(1, 12), min_size=1, max_size=6),
    st.integers(1, 120),
    naive.operation_sets,
    st.sampled_from(Notation),
)
def test_the_checker_accepts_each_solution_as_a_line_and_as_steps(roll, code, operations, notation):
    solution = solve(roll, code, operations=operations)
    assert fewest_dice(roll, code, operations=operations) == (solution and len(solution.dice))
    if solution:
        assert all(is_whole(step.result) for step in solution.steps)
        line = show(solution.calculation, notation)
        steps = ", ".join(show_step(step, notation) for step in solution.steps)
        for answer in (line, f"{line} = {code}", steps or line):
            verdict = check(answer, roll, code, operations=operations)
            assert (verdict.correct, verdict.dice_used) == (True, len(solution.dice)), answer


@given(naive.calculations, st.sampled_from(Notation))
def test_the_checker_reads_back_what_the_printer_wrote(calculation, notation):
    verdict = check(show(calculation, notation), numbers_of(calculation), 1)
    assert verdict.calculation == calculation
    assert verdict.correct == (value_of(calculation) == 1)


@given(naive.calculations)
def test_the_solver_finds_what_any_calculation_makes_with_all_its_dice(calculation):
    code, roll = value_of(calculation), numbers_of(calculation)
    assume(code is not None and is_whole(code))
    fractions = not all(is_whole(step.result) for step in steps_of(calculation))
    solution = solve(roll, code, all_dice=True, fractions=fractions)
    assert value_of(solution.calculation) == code
    assert sorted(solution.dice) == sorted(roll)


def test_a_store_that_keeps_overflowing_changes_no_answer():
    cramped, roll = Solver(Store(20_000)), (2, 3, 7, 7, 9)
    for code in range(85, 101):
        assert cramped.survey(roll, code, ALL) == survey(roll, code)
