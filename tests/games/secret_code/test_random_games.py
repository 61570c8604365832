"""Seeded games between all levels, with skips and last rounds, in all eight combinations."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest

from games.arithmetic.calculation import read_operations
from games.chance import Dice, IllegalMove, Scripted
from games.secret_code.computer import Level, choose
from games.secret_code.house_rules import FACES, HouseRules, Variant
from games.secret_code.moves import (
    Crack,
    GiveUp,
    Pass,
    RaceAnswer,
    Roll,
    move_from_json,
    move_to_json,
)
from games.secret_code.rules import apply, start
from games.secret_code.state import FORMAT, State
from tests.games.secret_code.table import ALL_VARIANTS, game

GAMES = 6
MOST_MOVES = 3000


def through_text(data):
    return json.loads(json.dumps(data))


def random_game(variants, seed):
    rng, dice = random.Random(seed), Dice(seed)
    rules = HouseRules(
        board=rng.choice(["full", "short"]),
        variants=variants,
        operations=read_operations(rng.choice(["+-*/", "+-*/", "+-", "*/", "+"])),
        faces=rng.choice(FACES),
        race=seed % 2 == 0,
    )
    levels = rng.choices(list(Level), k=2 + seed % 3)
    states, moves = [start(players=len(levels), rules=rules, chance=dice)], []
    while not (state := states[-1]).over and len(moves) < MOST_MOVES:
        moves.append(Pass() if rng.random() < 0.03 else choose(state, levels[state.seat], rng))
        states.append(apply(state, moves[-1], dice))
    return states, moves, dice.rolled


@pytest.fixture(scope="module", params=ALL_VARIANTS, ids=lambda some: "+".join(sorted(some)))
def games(request):
    first = ALL_VARIANTS.index(request.param) * GAMES
    return [random_game(request.param, seed) for seed in range(first, first + GAMES)]


def test_games_end_and_the_winners_are_those_who_arrived(games):
    for states, _, _ in games:
        end = states[-1]
        assert end.over
        assert end.winners == tuple(filter(end.has_arrived, range(len(end.routes))))


def test_everyone_has_had_the_same_number_of_turns(games):
    for states, _, _ in games:
        turns = Counter(
            before.seat
            for before, after in pairwise(states)
            if not before.racing and not after.roll
        )
        assert turns == dict.fromkeys(range(len(states[0].routes)), states[-1].round)


def test_the_dice_spent_and_the_dice_left_are_always_six(games):
    for states, _, _ in games:
        for state in states:
            if not state.roll:
                continue
            spent = [die for play in state.turn for die in play.spent]
            assert len(spent) + len(state.roll) == 6
            if state.turn and Variant.ONE_ROLL in state.rules.variants:
                assert Counter([*spent, *state.roll]) == Counter(state.turn[0].roll)


def test_an_agent_moves_only_by_its_own_crack_and_one_room_at_a_time(games):
    for states, moves, _ in games:
        for before, move, after in zip(states, moves, states[1:], strict=False):
            for seat in range(len(before.routes)):
                moved = isinstance(move, Crack) and seat == before.seat
                assert abs(after.room(seat) - before.room(seat)) == moved


def test_an_illegal_move_changes_nothing_and_rolls_no_die(games):
    for states, _, _ in games:
        for state in states[::5] + states[-1:]:
            stored, dice = state.to_json(), Dice(1)
            illegal = [Crack("21"), Crack("0 ÷ 0"), Crack("1", lane=2), RaceAnswer(7, -1)]
            for move in [*illegal, Roll() if state.roll or state.over else GiveUp()]:
                with pytest.raises(IllegalMove):
                    apply(state, move, dice)
            assert (state.to_json(), dice.rolled) == (stored, [])


def test_replaying_the_stored_moves_gives_the_same_state(games):
    for states, moves, rolled in games:
        dice = Scripted(through_text(rolled))
        state = start(players=len(states[0].routes), rules=states[0].rules, chance=dice)
        for stored in through_text([move_to_json(move) for move in moves]):
            state = apply(state, move_from_json(stored), dice)
        assert state == states[-1]


def test_every_state_survives_being_stored(games):
    for states, _, _ in games:
        for state in states[::3]:
            loaded = State.from_json(through_text(state.to_json()))
            assert {loaded} == {state}


def test_a_newer_format_is_refused():
    with pytest.raises(ValueError, match="format"):
        State.from_json(game().to_json() | {"format": FORMAT + 1})


@pytest.mark.parametrize(
    "junk",
    [
        None,
        "roll",
        {},
        {"type": "win"},
        {"type": "crack", "answer": 5, "lane": 0},
        {"type": "race"},
    ],
)
def test_junk_is_not_a_move(junk):
    with pytest.raises(IllegalMove):
        move_from_json(junk)
