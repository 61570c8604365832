import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.arithmetic.calculation import Operation, read_operations
from games.arithmetic.checker import check
from games.arithmetic.hints import Ladder, OwnSteps, ladder
from games.arithmetic.printer import show_step
from games.arithmetic.solver import solve
from tests.games.arithmetic import naive


def written(steps):
    return ", ".join(map(show_step, steps))


def test_a_ladder_has_how_many_dice_which_and_the_steps():
    hint = ladder([7, 4, 6], 18)
    assert (hint.own_steps, hint.dice_count, hint.numbers) == (OwnSteps.NONE, 3, (7, 4, 6))
    assert written(hint.steps) == written(hint.way) == "7 − 4 = 3, 3 × 6 = 18"


def test_a_die_that_shows_the_code_needs_no_step():
    hint = ladder([7, 4], 4)
    assert (hint.dice_count, hint.numbers, hint.steps) == (1, (4,), ())


def test_a_roll_without_a_way_says_so():
    assert not ladder([2, 1, 7], 18).solvable


def test_it_continues_from_own_steps_that_lead_somewhere():
    hint = ladder([9, 2, 7, 4, 6], 18, steps_text="7-4=3")
    assert (hint.own_steps, hint.dice_count) == (OwnSteps.LEAD_ON, 3)
    assert written(hint.steps) == "6 × 3 = 18"
    assert written(hint.way) == "7 − 4 = 3, 6 × 3 = 18"


def test_after_a_dead_end_it_says_so_and_starts_afresh():
    hint = ladder([7, 4, 6], 18, steps_text="7+4=11")
    assert hint.own_steps is OwnSteps.DEAD_END
    assert hint.way == ladder([7, 4, 6], 18).way


def test_a_longer_way_is_a_detour_when_the_fewest_dice_are_asked_for():
    hint = ladder([9, 2, 7, 4, 6], 18, steps_text="7-4=3", fewest=True)
    assert (hint.own_steps, written(hint.way)) == (OwnSteps.DETOUR, "9 × 2 = 18")


@pytest.mark.parametrize(
    ("dice", "code", "steps"),
    [([9, 2, 5, 4], 18, "5-4=1"), ([5, 7, 3, 4], 5, "3+4=7"), ([2, 5, 8], 5, "2-5=-3")],
    ids=["only as × 1", "only to be undone", "below zero"],
)
def test_a_result_that_is_of_no_real_use_is_a_dead_end(dice, code, steps):
    hint = ladder(dice, code, steps_text=steps, operations=read_operations("+-*"))
    assert hint.own_steps is OwnSteps.DEAD_END


@pytest.mark.parametrize("steps", ["7-4=2", "9-6=3", "???", "7-4=3" + " " * 200 + "+1"])
def test_faulty_steps_are_not_built_on(steps):
    assert ladder([7, 4, 6], 18, steps_text=steps).own_steps is OwnSteps.NONE


@given(
    st.lists(naive.dice, min_size=2, max_size=5),
    naive.codes,
    naive.operation_sets,
    st.sampled_from(Operation),
    st.none() | st.sampled_from(Operation),
)
def test_the_way_of_any_ladder_cracks_the_code(roll, code, operations, first, must_use):
    rules = {"operations": operations, "must_use": must_use}
    own = f"{roll[0]}{first}{roll[1]}={naive.ARITHMETIC[first](*roll[:2])}"
    hint = ladder(roll, code, steps_text=own, **rules)
    assert Ladder.from_json(json.loads(json.dumps(hint.to_json()))) == hint
    assert hint.solvable == bool(solve(roll, code, **rules))
    if hint.solvable:
        assert check(written(hint.way) or str(code), roll, code, **rules).correct
