import random
from collections import Counter
from itertools import pairwise

import pytest

from games.arithmetic.puzzles import Kind, deal
from tests.games.arithmetic.test_pools import puzzles


def question(puzzle):
    return tuple(sorted(puzzle.dice)), puzzle.code


def test_kinds_take_turns_and_no_question_comes_twice():
    dealt = deal(puzzles(kinds=Kind), 12, random.Random(1))
    assert Counter(puzzle.kind for puzzle in dealt) == dict.fromkeys(Kind, 3)
    assert len(set(map(question, dealt))) == 12


def test_required_operations_are_dealt_evenly():
    dealt = deal(puzzles(required="*/"), 10, random.Random(1))
    assert Counter(puzzle.focus for puzzle in dealt) == {"*": 5, "/": 5}


def test_easier_puzzles_come_first():
    needs = [puzzle.fewest for puzzle in deal(puzzles(), 12, random.Random(1))]
    assert needs == sorted(needs)
    assert needs[0] < needs[-1]


@pytest.mark.parametrize("seed", range(5))
def test_a_small_pool_is_used_up_before_it_repeats_and_never_twice_running(seed):
    dealt = list(map(question, deal(puzzles(limit=3), 20, random.Random(seed))))
    assert set(Counter(dealt).values()) == {6, 7}
    assert all(one != following for one, following in pairwise(dealt))


def test_the_number_of_impossible_rolls_cannot_be_counted_on():
    found = puzzles(kinds=["decide"])
    sittings = (deal(found, 10, random.Random(seed)) for seed in range(20))
    assert {sum(p.fewest is None for p in dealt) for dealt in sittings} == {3, 4, 5}


def test_the_same_luck_deals_the_same_sitting():
    first, again, other = (deal(puzzles(), 8, random.Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_an_empty_pool_cannot_be_dealt():
    with pytest.raises(ValueError, match="no puzzles"):
        deal([], 1, random.Random(1))
