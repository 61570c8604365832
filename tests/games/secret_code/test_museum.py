from dataclasses import replace
from itertools import combinations

import pytest

from games.models import Seat
from games.secret_code.board import BOARDS
from games.tables.secret_code import teaching
from games.tables.secret_code.floor_plan import STAGE, FloorPlan
from games.tables.secret_code.museum import Museum
from tests.games.secret_code.table import cracked, game, rolled, skipped

TILE = 58


def drawn(state):
    return Museum(state, [Seat(number=number) for number in range(len(state.routes))])


def lasers_out(state):
    return [(each.stage, each.lane) for each in drawn(state).lasers.barriers if each.is_out]


@pytest.mark.parametrize("board", [*BOARDS.values(), (1,), (3, 1, 3), (2, 1) * 7])
def test_on_any_board_barriers_and_vault_lie_apart_and_inside_the_drawing(board):
    plan = FloorPlan((*board, 1))
    spots = [plan.vault] + [
        plan.spot(stage, STAGE // 2, lane)
        for stage, width in enumerate(plan.widths)
        for lane in range(width)
    ]
    for x, y in spots:
        assert TILE / 2 < x < plan.size.x - TILE / 2
        assert TILE / 2 < y < plan.size.y - TILE / 2
    assert min(max(abs(a.x - b.x), abs(a.y - b.y)) for a, b in combinations(spots, 2)) > TILE


def test_the_lasers_are_out_that_the_active_agent_has_passed():
    state = cracked(rolled(game([7, 1], 5)), "1")
    assert lasers_out(state) == [(0, 1)]
    assert lasers_out(skipped(state)) == []


def test_a_laser_goes_out_even_if_its_crack_took_the_last_die():
    state = replace(rolled(game(1, 6, 1)), routes=((0,), ()))
    assert lasers_out(cracked(state, "1+1+1+1+1+1")) == [(1, 0)]


def test_on_the_way_back_the_lasers_are_on_again():
    state = rolled(game([7, 1], variants=["return"]))
    assert lasers_out(replace(state, routes=((1, 0), ()))) == []
    assert lasers_out(replace(state, routes=((1, 0, 0), ()))) == [(1, 0)]


def test_agents_in_one_room_do_not_hide_each_other():
    assert len({agent.at for agent in drawn(game(1, players=4)).agents}) == 4


def test_a_first_turn_teaches_each_rule_when_it_comes_up():
    start = game(1, 1, [1, 2], 1, 1)
    states = [start, rolled(start)]
    for _ in range(4):
        states.append(cracked(states[-1], "1"))
    assert teaching.rule_for_now(start) == teaching.GOAL
    assert [teaching.line_on_pad(state) for state in states[1:]] == [
        "Make 1 with one die or more. Tap a die!",
        "Used dice are out. Now make 1!",
        "Two paths! Make 1 or 2.",
        "Make 1 with one die or more. Tap a die!",
        "Can’t make 1? Then end your turn.",
    ]


def test_the_last_round_is_explained_only_once_an_agent_has_arrived():
    start = game(1, 1)
    told = [teaching.rule_for_now(replace(start, round=number)) for number in (1, 2, 3)]
    assert told == [teaching.GOAL, teaching.REROLL, None]
    arrived = replace(start, round=5, routes=((0,) * len(start.course), ()))
    assert teaching.rule_for_now(arrived) == teaching.SHARE


def test_one_die_is_not_offered_for_a_code_that_no_die_can_show():
    assert teaching.line_on_pad(rolled(game(17, 1))) == "Make 17 with the dice. Tap one!"
