"""Whole games between computer players."""

import random
from collections.abc import Sequence

from games.chance import Dice
from games.wuerfelhelden.computer import Level, choose
from games.wuerfelhelden.rules import apply, start
from games.wuerfelhelden.state import State


def play(levels: Sequence[Level], *, seed: int | str, short: bool = False) -> State:
    """The final state of a game with one level a seat. The same seed gives the same game."""
    # Two streams, so that a player's whims say nothing about the coming rolls.
    dice = Dice(f"dice {seed}")
    rng = random.Random(f"players {seed}")
    state = start(players=len(levels), short=short, chance=dice)
    while not state.over:
        state = apply(state, choose(state, levels[state.seat], rng), dice)
    return state
