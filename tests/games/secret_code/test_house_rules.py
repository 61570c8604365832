import random
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import pytest

from games.arithmetic.calculation import read_operations
from games.secret_code.board import TILES
from games.secret_code.computer import Level, choose
from games.secret_code.house_rules import FACES, HouseRules, VaultStaysShut
from games.secret_code.moves import Crack
from tests.games.secret_code.table import cracked, game

SIGNS = ["".join(some) for size in range(5) for some in combinations("+-*/", size)]
ALLOWED = [signs for signs in SIGNS if {"+", "*"} & set(signs)]


def limited(signs, faces=9):
    return HouseRules(operations=read_operations(signs), faces=faces)


@pytest.mark.parametrize(("signs", "faces"), [*product(sorted(set(SIGNS) - set(ALLOWED)), FACES)])
def test_a_choice_that_cannot_make_the_twenty_is_refused(signs, faces):
    with pytest.raises(VaultStaysShut):
        limited(signs, faces)


@pytest.mark.parametrize("rules", [{"board": "attic"}, {"faces": 7}])
def test_unknown_boards_and_dice_are_refused(rules):
    with pytest.raises(ValueError, match=r"board|faces"):
        HouseRules(**rules)


@pytest.mark.parametrize(("signs", "faces"), [*product(["+", "+-*/", "-*"], FACES)])
def test_tiles_that_can_be_cracked_stay_as_printed(signs, faces):
    assert limited(signs, faces).tiles == TILES


def test_with_only_times_a_prime_too_large_for_a_die_gives_way_to_its_neighbour():
    swapped = {
        printed.down: tile.down
        for printed, tile in zip(TILES, limited("*").tiles, strict=True)
        if printed.down != tile.down
    }
    assert swapped == {11: 10, 13: 12, 17: 16, 19: 18}


@cache
def rolls(faces):
    rng = random.Random(faces)
    return [tuple(rng.randint(1, faces) for _ in range(6)) for _ in range(400)]


@pytest.mark.parametrize(("signs", "faces"), [*product(ALLOWED, FACES)])
def test_every_level_cracks_every_side_of_every_tile_under_every_allowed_setting(signs, faces):
    rules, rng = limited(signs, faces), random.Random(1)
    codes = {side for tile in rules.tiles for side in (tile.up, tile.down)} | {20}
    for level, code in product(Level, codes):
        at_the_barrier = replace(game(code), rules=rules)
        for roll in rolls(faces):
            state = replace(at_the_barrier, roll=roll)
            if isinstance(move := choose(state, level, rng), Crack):
                assert cracked(state, move.answer).room(0) == 1
                break
        else:
            pytest.fail(f"{level} never cracks {code}")
