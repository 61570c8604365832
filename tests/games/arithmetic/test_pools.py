import json
from dataclasses import replace
from itertools import combinations_with_replacement, permutations, product

import pytest

from games.arithmetic.calculation import ALL, NONE, read_operations, spell
from games.arithmetic.checker import check
from games.arithmetic.puzzles import Kind, NoPuzzles, Puzzle, Recipe, pool, read_recipe
from tests.games.arithmetic import naive


def recipe(operations="+-*/", required="", kinds=("crack",), **changes):
    plain = Recipe(ALL, NONE, 3, 9, 1, 20, frozenset(map(Kind, kinds)))
    signs = {"operations": read_operations(operations), "required": read_operations(required)}
    return replace(plain, **signs, **changes)


def puzzles(limit=20, **settings):
    return pool(recipe(**settings), seed=1, limit=limit).puzzles


def test_two_dice_give_only_12_puzzles_that_need_division():
    found = pool(recipe(required="/", dice_count=2), seed=1)
    assert (len(found.puzzles), found.complete) == (12, True)


def test_a_complete_pool_holds_exactly_what_a_naive_search_certifies():
    found = pool(recipe(required="/", faces=6), seed=1, limit=1000)
    assert found.complete
    assert {(puzzle.dice, puzzle.code) for puzzle in found.puzzles} == {
        (roll, code)
        for roll in combinations_with_replacement(range(1, 7), 3)
        for code in range(1, 21)
        if naive.fewest(roll, code)
        and not naive.fewest(roll, code, read_operations("+-*"), fractions=True)
    }


@pytest.mark.parametrize("operations", ["+-*/", "-*", "-/"])
@pytest.mark.parametrize("kind", Kind)
def test_fractions_and_negative_steps_never_change_the_right_answer(kind, operations):
    for puzzle in puzzles(limit=8, kinds=[kind], operations=operations, dice_count=4):
        question = puzzle.dice, puzzle.code, read_operations(operations)
        assert puzzle.fewest == naive.fewest(*question) == naive.fewest(*question, fractions=True)
        assert puzzle.fewest != 1


def test_required_operations_take_turns_and_cannot_be_avoided():
    found = puzzles(required="*/")
    assert [puzzle.focus for puzzle in found].count("/") == 10
    for puzzle in found:
        assert not naive.fewest(puzzle.dice, puzzle.code, ALL - {puzzle.focus}, fractions=True)


def test_a_fewest_dice_puzzle_also_has_a_longer_way():
    for puzzle in puzzles(kinds=["fewest"]):
        assert {size for size, _ in naive.every_way(puzzle.dice, puzzle.code)} == {2, 3}


def test_a_demanded_operation_does_work_in_a_shortest_way():
    found = puzzles(kinds=["use"])
    assert {puzzle.must_use for puzzle in found} == ALL
    assert all(puzzle.must_use in puzzle.invited for puzzle in found)


def test_the_code_does_not_tell_whether_it_can_be_cracked():
    found = puzzles(kinds=["decide"])
    yes, no = ([p.code for p in found if bool(p.fewest) is answer] for answer in (True, False))
    assert sorted(yes) == sorted(no) != []


def test_codes_and_the_least_number_of_dice_are_kept_to():
    for puzzle in puzzles(dice_count=6, lowest=60, highest=100, least_dice=3):
        assert 60 <= puzzle.code <= 100
        assert puzzle.fewest >= 3


@pytest.mark.parametrize(("dice_count", "limit"), [(3, 30), (4, 2)])
def test_no_line_without_brackets_cracks_a_brackets_puzzle(dice_count, limit):
    found = puzzles(limit=limit, dice_count=dice_count, highest=60, brackets=True)
    assert len(found) == limit
    for puzzle, size in product(found, range(1, dice_count + 1)):
        assert naive.fewest(puzzle.dice, puzzle.code)
        orders = permutations(puzzle.dice, size)
        for (first, *rest), signs in product(orders, product(spell(ALL), repeat=size - 1)):
            line = f"{first}" + "".join(f"{s}{die}" for s, die in zip(signs, rest, strict=True))
            assert not check(line, puzzle.dice, puzzle.code).correct


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"operations": ""}, "at least one operation"),
        ({"kinds": []}, "at least one kind"),
        ({"operations": "+-", "required": "/"}, "Required but not allowed: ÷"),
        ({"lowest": 21}, "Swap them"),
        ({"least_dice": 4}, "Roll at least 4"),
        ({"dice_count": 2, "kinds": ["fewest"]}, "a die to spare"),
        ({"operations": "+", "lowest": 28, "highest": 40}, "with \\+ is 27"),
        ({"operations": "*", "lowest": 13, "highest": 13}, "no roll makes a code"),
        ({"operations": "*", "lowest": 4, "highest": 6, "least_dice": 3}, "as many dice"),
        ({"required": "/", "dice_count": 2, "lowest": 10}, "No roll needs ÷"),
        ({"operations": "+", "highest": 2, "kinds": ["fewest"]}, "short and a longer way"),
        (
            {"highest": 1, "dice_count": 4, "faces": 6, "kinds": ["decide"]},
            "never has the answer no",
        ),
        ({"operations": "+-", "brackets": True}, "needs brackets"),
        ({"operations": "*/", "brackets": True}, "needs brackets"),
        ({"dice_count": 2, "brackets": True}, "needs brackets"),
    ],
)
def test_settings_without_a_puzzle_are_refused_with_the_reason(settings, reason):
    with pytest.raises(NoPuzzles, match=reason):
        puzzles(**settings)


def test_a_search_that_runs_out_of_work_does_not_claim_that_there_are_none():
    with pytest.raises(NoPuzzles, match="stopped searching"):
        pool(recipe(required="/", dice_count=6), seed=1, work=1000)


def test_the_seed_decides_the_pool():
    first, again, other = (pool(recipe(), seed=seed, limit=10) for seed in (1, 1, 2))
    assert first == again != other
    assert not first.complete


def test_recipes_and_puzzles_survive_storage():
    stored = recipe(required="*", kinds=["use", "decide"], least_dice=3, brackets=True)
    assert read_recipe(json.loads(json.dumps(stored.to_json()))) == stored
    for puzzle in pool(stored, seed=1, limit=4).puzzles:
        assert Puzzle.from_json(json.loads(json.dumps(puzzle.to_json()))) == puzzle


@pytest.mark.parametrize("brackets", [False, True])
def test_a_complete_pool_of_large_codes_needs_all_the_dice_that_it_says(brackets):
    large = recipe("+*", faces=12, lowest=101, highest=1000, least_dice=3, brackets=brackets)
    found = pool(large, seed=1, limit=5000)
    expected = set()
    for roll in combinations_with_replacement(range(1, 13), 3):
        orders = list(permutations(roll))
        plain = {n for a, b, c in orders for n in (a * b * c, a * b + c)}
        bracketed = {(a + b) * c for a, b, c in orders}
        codes = bracketed - plain if brackets else bracketed | plain
        codes -= {a * b for a, b, _ in orders}
        expected |= {(roll, code) for code in codes if 101 <= code <= 1000}
    assert found.complete
    assert {(puzzle.dice, puzzle.code) for puzzle in found.puzzles} == expected
