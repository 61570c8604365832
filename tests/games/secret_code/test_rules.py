from collections import Counter

import pytest

from games.chance import Dice, IllegalMove, Scripted
from games.secret_code.board import Tile
from games.secret_code.house_rules import HouseRules
from games.secret_code.moves import Crack, GiveUp, RaceAnswer, Roll
from games.secret_code.rules import apply, last_round, start
from games.secret_code.state import Outcome
from tests.games.secret_code.table import cracked, game, rolled, skipped


def new_game(seed, players=2, **rules):
    return start(players=players, rules=HouseRules(**rules), chance=Dice(seed))


def test_the_example_turn_of_the_rulebook():
    dice = Scripted([9, 8, 7, 2, 1, 5], [2, 7, 7, 9, 6], [2, 1, 7])
    state = apply(game(5, 1, 18), Roll(), dice)
    state = apply(state, Crack("5"), dice)
    assert (state.roll, state.codes) == ((2, 7, 7, 9, 6), (1,))
    state = apply(state, Crack("7 − 6"), dice)
    assert (state.roll, state.codes) == ((2, 1, 7), (18,))
    state = apply(state, GiveUp(), dice)
    assert (state.room(0), state.seat, state.roll) == (2, 1, ())


def test_the_fifteen_tiles_lie_on_ten_stages_before_the_twenty():
    state = new_game(1)
    assert [len(stage) for stage in state.stages] == [1, 1, 2, 2, 1, 2, 2, 1, 2, 1, 1]
    assert state.stages[-1] == (Tile(20, 20),)
    laid = [sorted((tile.up, tile.down)) for stage in state.stages[:-1] for tile in stage]
    printed = "1/19 2/18 3/17 4/16 5/15 6/14 7/13 8/12 9/11 10/18 12/5 14/3 15/8 16/6 17/7"
    assert sorted(laid) == sorted(sorted(map(int, tile.split("/"))) for tile in printed.split())
    assert (state.room(0), state.room(1)) == (0, 0)


def test_the_short_board_has_four_stages_before_the_twenty():
    assert [len(stage) for stage in new_game(1, board="short").stages] == [1, 2, 1, 2, 1]


def test_tiles_are_shuffled_either_side_up():
    assert {new_game(seed).codes[0] for seed in range(300)} == set(range(1, 20))


def test_the_lot_gives_every_seat_the_start():
    starters = Counter(new_game(seed, players=4).seat for seed in range(200))
    assert min(starters[seat] for seat in range(4)) > 30


@pytest.mark.parametrize("players", [0, 1, 5])
def test_the_game_is_for_two_to_four(players):
    with pytest.raises(ValueError, match="two to four"):
        new_game(1, players)


@pytest.mark.parametrize("faces", [6, 9, 12])
def test_six_dice_show_every_face_that_the_teacher_chose(faces):
    rolls = [apply(new_game(1, faces=faces), Roll(), Dice(seed)).roll for seed in range(40)]
    assert {len(roll) for roll in rolls} == {6}
    assert {die for roll in rolls for die in roll} == set(range(1, faces + 1))


@pytest.mark.parametrize(
    ("answer", "code", "left"),
    [
        ("(2 − 5) + 8", 5, 3),
        ("6 ÷ 4 × 2", 3, 3),
        ("7 − 4 = 3, 3 × 6 = 18", 18, 3),
        ("2 + 5 = 7 + 8 = 15", 15, 3),
        ("2 + 5 = 7, 8 + 6 = 14", 14, 4),
    ],
)
def test_any_true_calculation_cracks_and_spends_only_the_dice_that_feed_it(answer, code, left):
    assert len(cracked(rolled(game(code), 2, 4, 5, 6, 7, 8), answer).roll) == left


@pytest.mark.parametrize("answer", ["9 + 9", "18", "9 × 2", "9 + 8", "", "−1 + 9", "9" * 300])
def test_a_wrong_calculation_is_no_move(answer):
    with pytest.raises(IllegalMove, match="does not crack"):
        cracked(rolled(game(18), 9, 8, 1, 3, 4, 5), answer)


def test_an_operation_that_the_teacher_left_out_cracks_nothing():
    state = rolled(game(18, operations="+-"), 9, 9, 2)
    with pytest.raises(IllegalMove):
        cracked(state, "9 × 2")
    assert cracked(state, "9 + 9").room(0) == 1


@pytest.mark.parametrize("move", [Crack("1"), GiveUp(), RaceAnswer(7, 1)])
def test_a_turn_opens_with_a_roll(move):
    with pytest.raises(IllegalMove):
        apply(game(1), move, Scripted())


def test_a_bad_roll_cannot_be_rolled_again():
    with pytest.raises(IllegalMove, match="rolled already"):
        rolled(rolled(game(19)))


def test_the_turn_ends_when_no_die_is_left():
    state = cracked(rolled(game(6, 1)), "1+1+1+1+1+1")
    assert (state.room(0), state.seat, state.roll) == (1, 1, ())


def test_a_player_may_give_up_a_roll_that_had_a_way():
    state = apply(rolled(game(1)), GiveUp(), Scripted())
    assert (state.room(0), state.seat, state.turn[-1].outcome) == (0, 1, Outcome.GAVE_UP)


@pytest.mark.parametrize(("answer", "lane"), [("3", 0), ("3 + 9", 1)])
@pytest.mark.parametrize("preferred", [0, 1])
def test_at_a_fork_the_calculation_chooses_the_path(answer, lane, preferred):
    assert cracked(rolled(game([3, 12]), 3, 9), answer, lane=preferred).routes[0] == (lane,)


@pytest.mark.parametrize("lane", [0, 1])
def test_between_equal_codes_the_player_chooses(lane):
    assert cracked(rolled(game([3, 3]), 3), "3", lane=lane).routes[0] == (lane,)


@pytest.mark.parametrize("lane", [-1, 1, 10**30])
def test_there_is_no_path_beside_the_board(lane):
    with pytest.raises(IllegalMove, match="no such path"):
        cracked(rolled(game(1)), "1", lane=lane)


def test_play_goes_round_in_seat_order_and_rounds_count_from_the_starter():
    state, seen = game(1, players=3, starter=1), []
    for _ in range(4):
        seen.append((state.seat, state.round))
        state = skipped(state)
    assert seen == [(1, 1), (2, 1), (0, 1), (1, 2)]


def test_a_skipped_player_keeps_what_was_cracked():
    state = skipped(cracked(rolled(game(1, 2)), "1"))
    assert (state.room(0), state.seat, state.roll) == (1, 1, ())


def into_the_vault(state):
    return cracked(rolled(state, 4, 5), "4 × 5")


def test_the_round_is_played_to_its_end_and_all_who_arrive_share_the_win():
    state = into_the_vault(game(players=3, starter=2))
    assert (state.over, state.winners, state.seat) == (False, (), 0)
    state = into_the_vault(skipped(state))
    assert (state.over, state.winners) == (True, (1, 2))
    with pytest.raises(IllegalMove, match="over"):
        rolled(state)


def test_the_last_player_of_a_round_ends_the_game_at_once():
    assert into_the_vault(skipped(game())).winners == (1,)


def test_after_a_last_round_the_furthest_agent_wins():
    state = last_round(rolled(game(1, 1, 1, players=3)))
    state = skipped(cracked(state, "1"))
    state = skipped(cracked(cracked(rolled(state), "1"), "1"))
    assert not state.over
    assert skipped(state).winners == (1,)


def test_a_tile_stays_as_it_lies_without_the_flip_variant():
    assert skipped(cracked(rolled(game(1)), "1")).codes == (1,)


def test_flip_turns_only_the_tile_that_was_passed_and_does_so_each_time():
    state = skipped(cracked(rolled(game([7, 1], players=3, variants=["flip"])), "1"))
    assert state.codes == (7, 19)
    assert skipped(cracked(rolled(state, 9, 9), "9 + 9 + 1")).codes == (7, 1)


def test_the_twenty_never_flips():
    assert into_the_vault(game(variants=["flip"])).codes == (20,)


def test_one_roll_leaves_the_other_dice_as_they_lie():
    state = rolled(game(5, 1, 18, variants=["one-roll"]), 9, 8, 7, 2, 1, 5)
    for answer, left in [("5", (9, 8, 7, 2, 1)), ("8 − 7", (9, 2, 1)), ("9 × 2", (1,))]:
        state = apply(state, Crack(answer), Scripted())
        assert state.roll == left


def test_return_crosses_the_same_stages_backwards_with_a_free_choice_at_forks():
    state = cracked(cracked(rolled(game([1, 2], variants=["return"])), "1", 4, 5), "4 × 5", 5, 4)
    assert (state.has_mask(0), state.is_last_round, state.codes) == (True, False, (20,))
    state = cracked(state, "5 × 4", 2)
    assert (state.room(0), state.codes) == (1, (1, 2))
    state = cracked(state, "2")
    assert (state.routes[0], state.room(0), state.over) == ((0, 0, 0, 1), 0, False)
    assert skipped(state).winners == (0,)


def test_return_has_a_mask_for_every_agent():
    state = skipped(into_the_vault(game(variants=["return"])))
    state = into_the_vault(state)
    assert (state.has_mask(0), state.has_mask(1)) == (True, True)


def test_with_flip_the_way_back_meets_the_other_side_of_the_tile():
    state = cracked(rolled(game(1, variants=["flip", "return"])), "1", 4, 5)
    assert cracked(cracked(state, "4 × 5", 4, 5), "4 × 5").codes == (19,)
