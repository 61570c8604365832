from dataclasses import replace

import pytest

from games.chance import Dice, IllegalMove, Scripted
from games.wuerfelhelden.dice import Colour, Die, Face, Pool, roll_die
from games.wuerfelhelden.moves import Keep, Pass, Reroll, Roll
from games.wuerfelhelden.rules import apply, last_round, outcome, start
from games.wuerfelhelden.state import Catch, Lead, LeadOutcome, Poster, TurnReport
from tests.games.wuerfelhelden.table import NINE, game, rolled, showing, turns, with_player


def skip(state):
    return apply(state, Pass(), Scripted())


def on_last_poster(state):
    return replace(state, posters=state.posters[-1:])


# Material


@pytest.mark.parametrize("players", [0, 1, 5])
def test_the_game_is_for_two_to_four_players(players):
    with pytest.raises(ValueError, match="two to four"):
        start(players=players, short=False, chance=Dice(1))


def test_white_dice_start_in_play_and_yellow_and_red_in_stock():
    players = game(4).players
    assert [(p.in_play, p.stock, p.coins) for p in players] == [(Pool(3), Pool(0, 3, 3), 0)] * 4


@pytest.mark.parametrize(
    ("colour", "faces"),
    [
        (Colour.WHITE, "swords1 swords2 swords3 coin coin gain-yellow"),
        (Colour.YELLOW, "swords1 swords2 swords3 coin gain-red cross"),
        (Colour.RED, "swords1 swords2 swords3 coin coin cross"),
    ],
)
def test_the_six_faces_of_each_die(colour, faces):
    assert [roll_die(colour, Scripted([n])).face for n in range(1, 7)] == faces.split()


@pytest.mark.parametrize(
    ("players", "short", "worths"),
    [
        (2, False, [5, 10, 10, 10, 15]),
        (3, False, [5, 10, 10, 10, 10, 10, 15]),
        (4, False, [5, 10, 10, 10, 10, 10, 15]),
        (2, True, [5, 10, 15]),
        (4, True, [5, 10, 15]),
    ],
)
def test_the_wanted_posters_top_first(players, short, worths):
    assert [poster.worth for poster in game(players, short=short).posters] == worths


def test_each_poster_gets_a_different_villain_by_lot():
    state = start(players=2, short=True, chance=Scripted([1], [12, 3, 3]))
    assert [poster.villain for poster in state.posters] == [12, 3, 4]


@pytest.mark.parametrize("lot", [1, 2, 3, 4])
def test_the_starter_is_drawn_by_lot(lot):
    assert start(players=4, short=True, chance=Scripted([lot], [1, 1, 1])).seat == lot - 1


def test_a_round_ends_when_the_turn_is_back_at_the_starter():
    states = [turns(game(starter=1), *["ccc"] * played) for played in range(5)]
    assert [(s.seat, s.round) for s in states] == [(1, 1), (2, 1), (0, 1), (1, 2), (2, 2)]


# Catching a villain, and the end


def test_swords_still_at_the_posters_catch_the_top_villain_and_its_coins():
    before = game()
    state = turns(before, "33c", "111", "ccc")
    assert state.players[0].caught == before.posters[:1]
    assert state.players[0].coins == 1 + 5
    assert state.posters == before.posters[1:]
    assert state.last_turn.catch == Catch(0, Poster(villain=1, worth=5))


def test_all_three_opponents_get_a_turn_before_the_catch():
    state = turns(game(4), "333", "ccc", "ccc")
    assert not state.players[0].caught
    assert turns(state, "ccc").players[0].caught


def test_the_catcher_takes_the_dice_back_and_goes_on_with_the_turn():
    state = turns(game(), "333", "ccc", "ccc")
    assert (state.seat, state.lead, state.over) == (0, None, False)
    assert turns(state, "1cc").last_turn.lead is LeadOutcome.TAKEN


def test_the_last_poster_ends_the_game_at_once():
    state = turns(on_last_poster(game()), "ccc", "333", "ccc", "ccc")
    assert state.over
    assert [player.coins for player in state.players] == [12, 15, 6]
    for move in Roll(), Reroll((0,)), Keep(), Pass():
        with pytest.raises(IllegalMove, match="over"):
            apply(state, move, Dice(1))


def test_a_round_in_which_nobody_rolls_is_not_counted():
    state = turns(on_last_poster(game()), "333", "ccc", "ccc")
    assert (state.over, state.round) == (True, 1)


@pytest.mark.parametrize(("coins", "winners"), [(8, (0,)), (10, (2,))])
def test_most_coins_wins(coins, winners):
    state = turns(with_player(on_last_poster(game()), 2, coins=coins), "333", "ccc")
    assert state.winners == ()
    assert turns(state, "ccc").winners == winners


def test_a_tie_is_shared():
    state = with_player(on_last_poster(game()), 2, coins=9)
    assert turns(state, "333", "ccc", "ccc").winners == (0, 2)


# Rolling


def test_all_dice_in_play_are_rolled():
    state = apply(game(dice=Pool(3, 2, 1)), Roll(), Dice(1))
    assert [die.colour for die in state.roll] == ["white"] * 3 + ["yellow"] * 2 + ["red"]
    assert state.rolls_left == 2


def test_any_dice_may_be_rerolled_and_the_others_stay():
    assert showing(apply(rolled(game(), "123"), Reroll((2, 0)), Scripted([4, 6]))) == "c2g"


def test_there_are_three_rolls_and_the_third_stays_on_view():
    state = rolled(game(), "111")
    for _ in range(2):
        state = apply(state, Reroll((0,)), Scripted([4]))
    assert (showing(state), state.seat, state.rolls_left, state.player.coins) == ("c11", 0, 0, 0)
    with pytest.raises(IllegalMove, match="no roll is left"):
        apply(state, Reroll((0,)), Dice(1))


def test_a_player_may_stop_early():
    state = apply(rolled(game(), "111"), Keep(), Scripted())
    assert (state.seat, state.roll, state.rolls_left) == (1, (), 3)


def test_a_die_kept_after_the_first_roll_may_be_rerolled_in_the_third():
    state = apply(rolled(game(), "123"), Reroll((0,)), Scripted([4]))
    assert showing(apply(state, Reroll((2,)), Scripted([4]))) == "c2c"


def test_an_x_may_be_rerolled():
    state = apply(rolled(game(dice=Pool(3, 1)), "111x"), Reroll((3,)), Scripted([1]))
    assert apply(state, Keep(), Scripted()).players[0].in_play == Pool(3, 1)


def test_only_the_faces_of_the_last_roll_act():
    state = apply(rolled(game(), "cg3"), Reroll((0, 1, 2)), Scripted([1, 1, 2]))
    state = apply(state, Keep(), Scripted())
    assert (state.players[0].coins, state.players[0].in_play, state.lead.swords) == (0, Pool(3), 4)


@pytest.mark.parametrize("positions", [(), (3,), (-1,), (0, 0), (0, 7)])
def test_a_reroll_names_dice_on_the_table_once_each(positions):
    with pytest.raises(IllegalMove):
        apply(rolled(game(), "123"), Reroll(positions), Scripted())


@pytest.mark.parametrize("move", [Keep(), Reroll((0,))])
def test_a_turn_begins_with_a_roll(move):
    with pytest.raises(IllegalMove, match="roll first"):
        apply(game(), move, Scripted())


def test_the_first_roll_cannot_be_repeated():
    with pytest.raises(IllegalMove, match="already"):
        apply(rolled(game(), "123"), Roll(), Scripted())


# Coins, gains and X


def test_each_coin_face_pays_one_coin():
    state = turns(game(), "cc1")
    assert (state.players[0].coins, state.last_turn.doubled) == (2, False)


def test_coins_are_doubled_if_no_die_shows_a_sword():
    state = turns(game(dice=Pool(3, 1)), "ccgx")
    assert (state.players[0].coins, state.last_turn.doubled) == (4, True)


def test_a_roll_without_coins_is_not_reported_as_doubled():
    assert not turns(game(), "ggg").last_turn.doubled


def test_swords_too_few_to_lead_still_stop_the_doubling():
    assert turns(game(), "333", "cc1").players[1].coins == 2


def test_each_gain_face_brings_one_die_of_its_colour_into_play():
    player = turns(game(dice=Pool(3, 1)), "gg1g").players[0]
    assert (player.in_play, player.stock) == (Pool(3, 3, 1), Pool(0, 0, 2))


def test_a_gained_die_is_rolled_from_the_next_turn_on():
    state = apply(rolled(game(), "gcc"), Reroll((1,)), Scripted([4]))
    assert len(state.roll) == 3
    state = turns(apply(state, Keep(), Scripted()), "ccc", "ccc")
    assert len(apply(state, Roll(), Dice(1)).roll) == 4


def test_a_gain_with_none_in_stock_does_nothing():
    state = turns(game(dice=Pool(3, 2)), "ggg11")
    assert state.players[0].in_play == Pool(3, 3)
    assert (state.last_turn.gained, state.last_turn.out_of_stock) == (Pool(0, 1), Pool(0, 2))


def test_a_yellow_or_red_die_that_shows_x_goes_back_to_the_stock():
    assert turns(game(dice=NINE), "111x11xx1").players[0].stock == Pool(0, 1, 2)


def test_gained_dice_stay_in_play_until_they_show_x():
    state = turns(game(2), "gcc", "ccc", "cccc", "ccc", "ccc3", "ccc")
    assert state.players[0].in_play == Pool(3, 1)
    assert turns(state, "cccx").players[0].in_play == Pool(3)


def test_gains_are_taken_from_the_stock_before_x_dice_return_to_it():
    assert turns(game(dice=NINE), "g11xg1x11").players[0].in_play == Pool(3, 2, 2)


# Swords, with three or four players


def test_swords_are_added_up_and_their_dice_go_to_the_empty_posters():
    laid = (Die(Colour.WHITE, Face.SWORDS2), Die(Colour.YELLOW, Face.SWORDS3))
    assert turns(game(dice=Pool(3, 2)), "2cg3x").lead == Lead(0, 5, laid)


def test_the_lead_needs_at_least_one_sword():
    state = turns(game(), "ccg")
    assert (state.lead, state.last_turn.lead) == (None, LeadOutcome.NO_SWORDS)
    assert turns(game(), "cc1").lead.swords == 1


def test_strictly_more_swords_replace_those_at_the_posters():
    state = turns(game(), "22c", "32c")
    assert (state.lead.seat, state.lead.swords) == (1, 5)
    assert [die.face for die in state.lead.dice] == [Face.SWORDS3, Face.SWORDS2]
    assert state.last_turn.lead is LeadOutcome.OUTBID


def test_an_outbid_player_takes_the_dice_back_and_catches_nothing():
    state = turns(game(dice=Pool(3, 1)), "1111", "333", "ccc")
    assert not state.player.caught
    assert len(apply(state, Roll(), Dice(1)).roll) == 4


@pytest.mark.parametrize(
    ("faces", "result"),
    [("31c", LeadOutcome.TIED), ("111", LeadOutcome.TOO_FEW), ("ccc", LeadOutcome.NO_SWORDS)],
)
def test_as_many_swords_or_fewer_change_nothing(faces, result):
    before = turns(game(), "22c")
    state = turns(before, faces)
    assert (state.lead, state.last_turn.lead) == (before.lead, result)


def test_a_die_at_the_posters_is_not_in_stock_to_be_gained_again():
    state = turns(game(dice=Pool(3, 3)), "gcc333")
    assert (state.players[0].in_play, state.last_turn.gained) == (Pool(3, 3), Pool())


# Two players


def test_with_two_players_swords_do_not_stay_at_the_posters():
    assert turns(game(2), "33c").lead == Lead(0, 6, dice=(), survived=0)


def test_one_turn_of_the_opponent_is_not_enough():
    state = turns(game(2), "333", "111")
    assert (state.lead.survived, state.player.caught) == (1, ())


def test_two_turns_of_the_opponent_in_a_row_catch_the_villain_at_the_start_of_the_next():
    state = turns(game(2), "333", "111", "222")
    assert not state.players[0].caught
    state = turns(state, "222")
    assert (state.seat, state.lead, state.player.coins, len(state.posters)) == (0, None, 5, 4)


@pytest.mark.parametrize(("faces", "count"), [("1cc", 1), ("22c", 4), ("333", 9)])
def test_the_swords_of_the_middle_turn_replace_the_count_even_if_fewer(faces, count):
    state = turns(game(2), "22c", "ccc", faces)
    assert state.lead == Lead(0, count, survived=1)
    assert state.last_turn.lead is LeadOutcome.RENEWED


def test_the_middle_turn_is_a_normal_turn_with_all_dice():
    player = turns(game(2, dice=Pool(3, 1)), "3333", "ccc", "1cgg").players[0]
    assert (player.coins, player.in_play) == (1, Pool(3, 2, 1))


@pytest.mark.parametrize("before", [["11c"], ["333", "ccc", "11c"]])
def test_beating_the_count_either_time_takes_the_lead_and_starts_afresh(before):
    state = turns(game(2), *before, "111")
    assert (state.lead, len(state.posters)) == (Lead(1, 3, survived=0), 5)
    assert not turns(state, "ccc").players[1].caught
    assert turns(state, "ccc", "111", "ccc").players[1].caught


def test_no_sword_in_the_middle_turn_means_nobody_leads():
    state = turns(game(2), "333", "ccc", "ccc")
    assert (state.lead, state.last_turn.lead) == (None, LeadOutcome.LOST)
    assert not turns(state, "ccc").players[0].caught


def test_with_two_players_the_last_poster_also_ends_the_game_at_once():
    assert turns(on_last_poster(game(2)), "333", "111", "333", "111").winners == (0,)


# Reports


def test_the_report_says_what_the_dice_did_and_why():
    state = rolled(with_player(turns(game(), "333", "ccc"), 2, in_play=Pool(3, 3, 1)), "gc2g3cx")
    report = TurnReport(
        seat=2,
        dice=state.roll,
        coin_faces=2,
        doubled=False,
        coins=2,
        gained=Pool(red=1),
        out_of_stock=Pool(yellow=1),
        lost=Pool(red=1),
        swords=5,
        to_beat=9,
        to_beat_seat=0,
        lead=LeadOutcome.TOO_FEW,
        catch=Catch(0, Poster(villain=1, worth=5)),
    )
    assert outcome(state) == report
    assert apply(state, Keep(), Scripted()).last_turn == report


def test_there_is_no_preview_before_the_first_roll():
    assert outcome(turns(game(), "333")) is None


# The teacher's moves


def test_no_dice_act_in_a_skipped_turn_even_if_they_were_rolled():
    before = game(dice=Pool(3, 1))
    state = skip(rolled(before, "cg3x"))
    assert (state.players, state.lead, state.seat, state.roll) == (before.players, None, 1, ())
    assert (state.last_turn.lead, state.last_turn.dice) == (LeadOutcome.SKIPPED, ())


def test_a_skipped_opponent_has_failed_to_outbid():
    assert skip(skip(turns(game(3), "1cc"))).players[0].caught
    assert skip(turns(skip(turns(game(2), "1cc")), "1cc")).players[0].caught


def test_the_count_stands_if_the_middle_turn_is_skipped():
    assert skip(turns(game(2), "33c", "ccc")).lead == Lead(0, 6, survived=1)


def test_the_last_round_is_played_to_its_end_and_most_coins_wins():
    state = turns(last_round(turns(game(starter=1), "ccg")), "ccc")
    assert not state.over
    state = turns(state, "c11")
    assert (state.over, state.round, state.winners) == (True, 1, (2,))


def test_the_starter_catches_nothing_after_the_last_round():
    state = turns(last_round(game()), "333", "ccc", "ccc")
    assert (state.over, state.players[0].caught, state.last_turn.catch) == (True, (), None)


def test_a_villain_may_be_caught_during_the_last_round():
    state = turns(last_round(turns(game(), "ccc", "333", "ccc")), "ccc")
    assert state.players[1].caught
    assert not state.over


def test_calling_the_last_round_leaves_a_finished_game_alone():
    state = turns(on_last_poster(game()), "333", "ccc", "ccc")
    assert last_round(state) == state
