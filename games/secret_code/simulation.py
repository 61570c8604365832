"""Whole games between computer players."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from games.chance import Dice
from games.secret_code.computer import Level, choose
from games.secret_code.house_rules import HouseRules, Variant
from games.secret_code.moves import Roll
from games.secret_code.rules import apply, start
from games.secret_code.state import State


class Played(NamedTuple):
    state: State
    rolls: int


def play(levels: Sequence[Level], *, rules: HouseRules, seed: int | str) -> Played:
    """A game with one level a seat. The same seed gives the same game."""
    # Two streams, so that a player's whims say nothing about the coming rolls.
    dice = Dice(f"dice {seed}")
    rng = random.Random(f"players {seed}")
    state = start(players=len(levels), rules=rules, chance=dice)
    turns = 0
    while not state.over:
        move = choose(state, levels[state.seat], rng)
        turns += isinstance(move, Roll) and not state.racing
        state = apply(state, move, dice)
    return Played(state, turns if Variant.ONE_ROLL in rules.variants else state.plays)
