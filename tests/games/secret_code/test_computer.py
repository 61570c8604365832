import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from games.arithmetic.calculation import is_whole
from games.arithmetic.checker import check
from games.arithmetic.solver import fewest_dice, solve
from games.chance import Scripted
from games.secret_code.board import Tile
from games.secret_code.computer import Level, choose
from games.secret_code.house_rules import HouseRules
from games.secret_code.moves import Crack, GiveUp
from games.secret_code.rules import apply
from games.secret_code.simulation import play
from tests.games.secret_code.table import game, rolled


def strong(state):
    return choose(state, Level.STRONG, random.Random(1))


def test_the_strongest_takes_the_path_that_costs_the_fewest_dice():
    assert strong(rolled(game([17, 6]), 9, 8, 6)) == Crack("6", lane=1)


def test_the_strongest_never_misses_a_way_nor_wastes_a_die():
    rng = random.Random(1)
    for _ in range(200):
        roll, code = tuple(rng.choices(range(1, 10), k=rng.randint(1, 6))), rng.randint(1, 19)
        move = strong(replace(game(code), roll=roll))
        used = None if move == GiveUp() else check(move.answer, roll, code).dice_used
        assert used == fewest_dice(roll, code)


def test_with_one_roll_the_strongest_keeps_the_dice_that_it_will_need():
    state = replace(game(9, 9, 18, variants=["one-roll"]), roll=(9, 9, 2, 4, 5, 1))
    assert furthest_by_computer(state) == 3
    spare_the_seven = replace(game(7, 14, variants=["one-roll"]), roll=(7, 2, 6, 1))
    assert furthest_by_computer(spare_the_seven) == 2


def furthest_by_computer(state):
    while state.roll:
        state = apply(state, strong(state), Scripted())
    return state.room(0)


def furthest_by_trying_all(roll, ahead):
    return max(
        (
            1 + furthest_by_trying_all([d for p, d in enumerate(roll) if p not in some], ahead[1:])
            for size in range(1, len(roll) + 1)
            for some in combinations(range(len(roll)), size)
            if any(solve([roll[p] for p in some], code, all_dice=True) for code in ahead[0])
        ),
        default=0,
    )


def test_with_one_roll_no_other_choice_of_dice_and_paths_gets_further():
    rng = random.Random(2)
    for _ in range(25):
        roll = tuple(rng.choices(range(1, 10), k=5))
        ahead = [rng.sample(range(1, 20), rng.randint(1, 2)) for _ in range(6)]
        state = replace(game(*ahead, variants=["one-roll"]), roll=roll)
        assert furthest_by_computer(state) == furthest_by_trying_all(roll, ahead)


@pytest.mark.parametrize(
    ("variants", "rival_has_passed", "lane"), [(["flip"], False, 1), (["flip", "return"], True, 0)]
)
def test_with_flip_the_strongest_hinders_followers_and_eases_its_own_way_back(
    variants, rival_has_passed, lane
):
    state = rolled(game([Tile(17, 3), Tile(17, 19)], variants=variants), 9, 8)
    if rival_has_passed:
        state = replace(state, routes=((), (0, 0, 0, 0)))
    assert strong(state).lane == lane


def found(level, roll, code):
    rng, state = random.Random(1), replace(game(code), roll=roll)
    return sum(isinstance(choose(state, level, rng), Crack) for _ in range(300))


def test_the_easiest_misses_more_the_harder_the_way():
    one_die, plus, divide, long = (
        found(Level.EASY, roll, code)
        for roll, code in [((5,), 5), ((8, 5), 13), ((8, 2), 4), ((9, 8, 1, 1), 19)]
    )
    assert 300 > one_die > plus > divide > 0
    assert plus > long > 0


@pytest.mark.parametrize("level", Level)
def test_computer_players_show_only_whole_steps(level):
    rng = random.Random(3)
    for _ in range(150):
        roll, code = tuple(rng.choices(range(1, 10), k=4)), rng.randint(1, 19)
        if isinstance(move := choose(replace(game(code), roll=roll), level, rng), Crack):
            assert all(is_whole(step.result) for step in check(move.answer, roll, code).steps)


@pytest.mark.parametrize("pair", [(Level.EASY, Level.MEDIUM), (Level.MEDIUM, Level.STRONG)])
def test_each_level_beats_the_one_below(pair):
    wins = Counter(play(pair, rules=HouseRules(), seed=seed).state.winners for seed in range(60))
    assert wins[1,] > 2 * wins[0,]
