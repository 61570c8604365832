"""What the checker refuses, and what it says."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.arithmetic.calculation import Operation, numbers_of, read_operations, spell, value_of
from games.arithmetic.checker import check, check_steps
from games.arithmetic.printer import show_step

ROLL = [2, 3, 4, 8]


@pytest.mark.parametrize(
    ("answer", "problem", "said"),
    [
        ("2+" * 100 + "2", "too_long", "too long"),
        ("", "unreadable", "Write a calculation"),
        (" = ", "unreadable", "Write a calculation"),
        ("twenty", "unreadable", "cannot read"),
        ("__import__('os')", "unreadable", "cannot read"),
        ("4!", "unreadable", "cannot read"),
        ("2e1", "unreadable", "cannot read"),
        ("8\x00+2", "unreadable", "cannot read"),
        ("\ud800", "unreadable", "cannot read"),
        ("½*8", "unreadable", "cannot read"),
        ("4^2", "unreadable", "no powers"),
        ("4**2", "unreadable", "no powers"),
        ("4²+4", "unreadable", "no powers"),
        ("8*", "unreadable", "number is missing"),
        ("8++2", "unreadable", "number is missing"),
        ("()", "unreadable", "number is missing"),
        ("2 4", "unreadable", "cannot be joined"),
        ("2, 4", "unreadable", "cannot be joined"),
        ("(8+2", "unreadable", "brackets"),
        ("8)+(2", "unreadable", "brackets"),
        ("-4+8*3", "unreadable", "minus sign"),
        ("8*3+-4", "unreadable", "minus sign"),
        ("-(4-8*3)", "unreadable", "minus sign"),
        ("2.5*8", "unreadable", "whole numbers"),
        ("8/2(3+4)", "unreadable", "between the bracket"),
        ("4*5", "die_not_rolled", "no 5 on your dice"),
        ("24-4", "die_not_rolled", "no 24 on your dice"),
        ("20", "die_not_rolled", "no 20 on your dice"),
        ("8+2=10, 10+10=20", "die_not_rolled", "already used your 10"),
        ("8+8+4", "die_reused", "the 8 too often"),
        ("8+2=10, 10*2=20", "die_reused", "the 2 too often"),
        ("3/(8-2*4)", "division_by_zero", "divide by 0"),
        ("2+3*4", "needs_brackets", "(2 + 3) × 4"),
        ("2+3*4=20", "needs_brackets", "(2 + 3) × 4"),
        ("8*2=17, 17+3=20", "wrong_step", "8 × 2 does not make 17"),
        ("8*3=20", "wrong_step", "8 × 3 does not make 20"),
        ("2/8=4", "wrong_step", "order matters when you divide"),
        ("3-8=5, 5*4=20", "wrong_step", "goes below 0"),
        ("8/3=2", "wrong_step", "left over"),
        ("3/8=2", "wrong_step", "too big"),
        ("8+2*3=30", "wrong_step", "left to right"),
        ("8*3", "wrong_value", "8 × 3 does not make 20"),
        ("8*3=24", "wrong_value", "Yes, that makes 24. But the code is 20"),
        ("8", "wrong_value", "That is 8, but the code is 20"),
    ],
)
def test_each_mistake_is_named_in_a_childs_words(answer, problem, said):
    verdict = check(answer, ROLL, 20)
    assert (verdict.correct, verdict.problem) == (False, problem)
    assert said in verdict.message.text()


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ("?" * 201, "too_long"),
        ("5+?", "unreadable"),
        ("8+8+5", "die_not_rolled"),
        ("3/(8-8)", "die_reused"),
        ("2*4=9, 3/(8-2*4)", "division_by_zero"),
    ],
)
def test_the_first_problem_that_applies_is_reported(answer, problem):
    assert check(answer, ROLL, 20).problem == problem


def test_200_characters_are_read_however_deep_the_brackets():
    assert check("(" * 99 + "20" + ")" * 99, [20], 20).correct


def test_a_false_step_is_recorded_but_its_right_result_is_not_given_away():
    verdict = check("7*8=54, 54-4=50", [7, 8, 4], 50)
    assert list(map(show_step, verdict.slips)) == ["7 × 8 = 54"]
    assert spell(verdict.slipped) == "*"
    assert "56" not in verdict.message.text()


def test_a_line_without_a_result_claims_to_make_the_code():
    assert list(map(show_step, check("7*8", [7, 8], 54).slips)) == ["7 × 8 = 54"]
    assert check("7*8=56", [7, 8], 54).slips == ()


def test_a_forbidden_operation_is_refused_even_when_idle():
    verdict = check("(8+2)*1", [8, 2, 1], 10, operations=read_operations("+-"))
    assert verdict.problem == "forbidden_operation"
    assert verdict.message.text() == "× is not allowed this time. You may use: + −"


@pytest.mark.parametrize(("answer", "said"), [("3+1", "must use ÷"), ("4/1", "changes nothing")])
def test_a_demanded_operation_must_do_work(answer, said):
    verdict = check(answer, [1, 2, 3, 4, 8], 4, must_use=Operation.DIVIDE)
    assert verdict.problem == "missing_operation"
    assert said in verdict.message.text()


def test_unfinished_steps_leave_the_other_dice_and_their_results():
    progress = check_steps("8-3=5", ROLL)
    assert (progress.problem, progress.left) == (None, (2, 4, 5))


@pytest.mark.parametrize(
    ("step", "problem"),
    [("5*4=21", "wrong_step"), ("8+2=10", "die_reused"), ("5+?", "unreadable")],
)
def test_a_faulty_step_spends_nothing(step, problem):
    progress = check_steps(f"8-3=5, {step}", ROLL)
    assert (progress.problem, progress.left) == (problem, (2, 4, 5))


PIECES = [*"2348015+-*/()=,;. \n", "20", "24", "1.5", "8-4=4", "2*4=8", "8/3", "8-8"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(), st.integers(1, 24))
def test_any_text_gets_a_verdict_and_only_a_true_calculation_passes(answer, code):
    verdict = check(answer, ROLL, code)
    assert verdict.message.text()
    assert verdict.correct == (verdict.problem is None)
    assert len(check_steps(answer, ROLL).left) <= len(ROLL)
    if verdict.correct:
        assert value_of(verdict.calculation) == code
        used = numbers_of(verdict.calculation)
        assert len(set(used)) == len(used)
        assert set(used) <= set(ROLL)
