"""The computer players. They see only the table, as a pupil does."""

import random
from enum import StrEnum

from games.chance import IllegalMove
from games.wuerfelhelden.dice import Die
from games.wuerfelhelden.lookahead import best_reroll
from games.wuerfelhelden.moves import Keep, Move, Reroll, Roll
from games.wuerfelhelden.state import State

# Chosen so that the easy player wins a quarter of its games against the rule of thumb.
BEGINNER_STOPS_EARLY = 0.18


class Level(StrEnum):
    EASY = "easy"
    STRONG = "strong"
    RULE_OF_THUMB = "rule-of-thumb"  # the yardstick for the other two


def choose(state: State, level: Level, rng: random.Random) -> Move:
    if state.over:
        raise IllegalMove("the game is over")
    if not state.roll:
        return Roll()
    if not state.rolls_left:
        return Keep()
    match level:
        case Level.EASY:
            positions = _beginner(state.roll, rng)
        case Level.STRONG:
            positions = best_reroll(state)
        case Level.RULE_OF_THUMB:
            positions = weak_dice(state.roll)
    return Reroll(positions) if positions else Keep()


def _beginner(roll: tuple[Die, ...], rng: random.Random) -> tuple[int, ...]:
    """Knows a weak die, but often cannot be bothered, and never looks at the count to beat."""
    return () if rng.random() < BEGINNER_STOPS_EARLY else weak_dice(roll)


def weak_dice(roll: tuple[Die, ...]) -> tuple[int, ...]:
    """The rule of thumb: all but two or three swords and gain faces."""
    return tuple(p for p, die in enumerate(roll) if die.face.swords < 2 and not die.face.gains)
