from dataclasses import replace

from games.arithmetic.calculation import ALL, read_operations
from games.arithmetic.printer import show
from games.chance import Scripted
from games.secret_code.hindsight import better_way, review
from games.secret_code.moves import GiveUp
from games.secret_code.rules import apply
from tests.games.secret_code.table import cracked, game, rolled, skipped


def told(state, operations=ALL):
    better = better_way(state.turn[-1], operations)
    return better and (show(better.solution.calculation), better.code)


def given_up(state):
    return apply(state, GiveUp(), Scripted())


def test_after_a_wasteful_crack_the_shorter_way_is_told():
    state = cracked(rolled(game(18), 9, 2, 7), "9 + 2 + 7")
    assert told(state) == ("9 × 2", 18)
    assert told(state, read_operations("+-")) is None


def test_the_shorter_way_may_lie_on_the_other_path():
    assert told(cracked(rolled(game([11, 7]), 9, 2, 7), "9 + 2")) == ("7", 7)


def test_after_a_crack_with_the_fewest_dice_there_is_nothing_to_tell():
    assert told(cracked(rolled(game([11, 18]), 9, 2), "9 × 2")) is None


def test_after_giving_up_a_way_is_shown_only_if_whole_numbers_had_one():
    assert told(given_up(replace(game(18), roll=(9, 2)))) == ("9 × 2", 18)
    assert told(given_up(replace(game(15), roll=(1, 5, 6, 7)))) is None


def test_a_skipped_player_is_told_nothing():
    assert told(skipped(rolled(game(1)))) is None


def test_the_review_counts_cracks_and_picks_a_fine_one_and_a_lesson():
    first = cracked(rolled(game(18, 4, 6, 7), 9, 2, 7), "9 + 2 + 7", 8, 2)
    first = given_up(cracked(first, "8 ÷ 2", 6))
    second = given_up(cracked(rolled(skipped(first), 6), "6", 1, 1, 1, 1, 1))
    result = review([first.turn, second.turn], ALL)
    assert (result.cracks, result.with_fewest, result.best_turn) == (3, 2, 2)
    assert result.operations == {"+": 1, "/": 1}
    assert (result.finest.answer, result.lesson.code) == ("8 ÷ 2", 6)
