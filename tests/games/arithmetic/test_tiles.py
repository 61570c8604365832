import json
import random
from itertools import product

import pytest

from games.arithmetic.calculation import ALL, Operation, numbers_of, read_operations
from games.arithmetic.checker import check
from games.arithmetic.facts import TABLES, Fact, table_facts
from games.arithmetic.printer import show
from games.arithmetic.puzzles import NoPuzzles, Puzzle, TileRecipe, deal, pool, read_recipe
from tests.games.arithmetic import naive


def recipe(*facts, operations=ALL):
    return TileRecipe(tuple(map(Fact.read, facts)), operations)


def test_a_table_has_its_products_and_their_divisions():
    facts = list(map(str, table_facts([7])))
    assert facts == [f"{n}*7" for n in range(2, 13)] + [f"{n}/7" for n in range(14, 85, 7)]
    assert max(fact.result for fact in table_facts([12])) == 144


@pytest.mark.parametrize(
    "fact", ["56/7", "7*8", "11*12", "144/12", "13-8", "9+6", "49/7", "2*2", "14-7", "7/7"]
)
def test_the_fact_is_the_only_way_that_the_checker_accepts(fact):
    for puzzle in pool(recipe(fact), seed=1, limit=3).puzzles:
        assert puzzle.tiles
        assert len(puzzle.dice) in (3, 4)
        ways = [way for _, way in naive.every_way(puzzle.dice, puzzle.code, fractions=True)]
        accepted = {
            (way.operation, *sorted(numbers_of(way)))
            for way in ways
            if check(show(way), puzzle.dice, puzzle.code, must_use=puzzle.must_use).correct
        }
        known = Fact.read(fact)
        assert accepted == {(known.operation, *sorted((known.left, known.right)))}


def test_the_operation_is_given_away_only_where_there_is_a_short_cut():
    found = pool(recipe("56/7", "49/7", "2*2", "3*3"), seed=1).puzzles
    assert {str(puzzle.fact) for puzzle in found if puzzle.must_use} == {"49/7", "2*2"}


def test_every_table_fact_and_every_small_sum_gets_a_puzzle():
    small = product(range(1, 13), (Operation.ADD, Operation.SUBTRACT), range(1, 13))
    every = TileRecipe((*table_facts(TABLES), *(Fact(*parts) for parts in small)))
    found = pool(every, seed=1, limit=len(every.usable)).puzzles
    assert sorted(puzzle.fact for puzzle in found) == every.usable
    assert max(tile for puzzle in found for tile in puzzle.dice) == 144


@pytest.mark.parametrize("fact", ["7*1", "3-7", "7/2", "7/0", "7-7", "0+4", "13*12", "156/12"])
def test_a_fact_that_does_not_fit_on_tiles_is_left_out(fact):
    assert {str(p.fact) for p in pool(recipe(fact, "6*7"), seed=1).puzzles} == {"6*7"}
    with pytest.raises(NoPuzzles, match="fits on number tiles"):
        pool(recipe(fact), seed=1)


@pytest.mark.parametrize("seed", range(5))
def test_a_sitting_goes_through_all_facts_before_it_repeats_one(seed):
    facts = table_facts([7])
    dealt = deal(pool(TileRecipe(facts), seed=seed).puzzles, len(facts), random.Random(seed))
    assert sorted(puzzle.fact for puzzle in dealt) == sorted(facts)


def test_tile_recipes_and_puzzles_survive_storage():
    stored = recipe("56/7", "7*8", operations=read_operations("*/"))
    assert read_recipe(json.loads(json.dumps(stored.to_json()))) == stored
    [puzzle] = pool(stored, seed=1, limit=1).puzzles
    assert Puzzle.from_json(json.loads(json.dumps(puzzle.to_json()))) == puzzle
