"""What holds in every game, checked on seeded games of random moves."""

import json
import random
from collections import Counter

import pytest

from games.chance import Dice, IllegalMove, Scripted
from games.wuerfelhelden.dice import Colour
from games.wuerfelhelden.moves import Keep, Pass, Reroll, Roll, move_from_json, move_to_json
from games.wuerfelhelden.rules import apply, last_round, start
from games.wuerfelhelden.state import State


def random_move(state, rng):
    if rng.random() < 0.03:
        return Pass()
    if not state.roll:
        return Roll()
    if not state.rolls_left or rng.random() < 0.4:
        return Keep()
    return Reroll(tuple(rng.sample(range(len(state.roll)), rng.randint(1, len(state.roll)))))


class RandomGame:
    def __init__(self, seed):
        rng, self.dice = random.Random(seed), Dice(f"dice {seed}")
        self.options = {"players": 2 + seed % 3, "short": seed % 2 == 0}
        self.first = state = start(**self.options, chance=self.dice)
        self.steps = []
        while not state.over and len(self.steps) < 2000:
            before, move = state, random_move(state, rng)
            state = apply(state, move, self.dice)
            self.steps.append((before, move, state))
        self.last = state


@pytest.fixture(scope="module", params=range(24))
def played(request):
    return RandomGame(request.param)


def through_text(data):
    return json.loads(json.dumps(data))


def test_games_end_with_every_villain_caught_once(played):
    assert played.last.over
    assert played.last.winners
    caught = [poster for player in played.last.players for poster in player.caught]
    assert Counter(caught) == Counter(played.first.posters)


def test_each_player_has_nine_dice_and_the_white_ones_stay_in_play(played):
    stocks = [{"white": 0, "yellow": 3, "red": 3} for _ in played.first.players]
    for before, move, after in played.steps:
        if move == Keep():
            stock = stocks[before.seat]
            for die in before.roll:
                if die.face.startswith("gain-"):
                    colour = die.face.removeprefix("gain-")
                    stock[colour] = max(0, stock[colour] - 1)
            for die in before.roll:
                stock[die.colour] += die.face == "cross"
        for player, stock in zip(after.players, stocks, strict=True):
            assert {colour: player.stock[colour] for colour in Colour} == stock
            assert len(player.in_play.colours) + sum(stock.values()) == 9
            assert player.in_play.white == 3


def test_coins_equal_what_the_moves_paid(played):
    paid = [0] * len(played.first.players)
    for before, move, after in played.steps:
        if move == Keep():
            faces = [die.face for die in before.roll]
            swords = any(face.startswith("swords") for face in faces)
            paid[before.seat] += faces.count("coin") * (1 if swords else 2)
        if after.posters != before.posters:
            paid[(before.seat + 1) % len(paid)] += before.posters[0].worth
        assert [player.coins for player in after.players] == paid


def test_dice_at_the_posters_belong_to_the_leader_who_is_never_at_turn(played):
    for _, _, state in played.steps:
        if state.lead and state.lead.dice:
            assert state.lead.seat != state.seat
            owned = Counter(state.players[state.lead.seat].in_play.colours)
            assert Counter(die.colour for die in state.lead.dice) <= owned


def test_an_illegal_move_changes_nothing_and_rolls_no_die(played):
    dice = Dice(1)
    for _, _, state in played.steps[::5]:
        stored = state.to_json()
        for move in Roll() if state.roll else Keep(), Reroll((0, len(state.roll))):
            with pytest.raises(IllegalMove):
                apply(state, move, dice)
        assert state.to_json() == stored
    assert dice.rolled == []


def test_stored_moves_and_rolls_replay_to_the_same_state(played):
    script = Scripted(played.dice.rolled)
    state = start(**played.options, chance=script)
    for stored in through_text([move_to_json(move) for _, move, _ in played.steps]):
        state = apply(state, move_from_json(stored), script)
    assert state == played.last


def test_states_round_trip_through_json(played):
    for state in [last_round(played.first), *(after for _, _, after in played.steps)]:
        # A string equals its enum member, so == would miss a face left as a string.
        assert repr(State.from_json(through_text(state.to_json()))) == repr(state)
