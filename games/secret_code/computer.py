"""The computer players. They see only the table, as a pupil does, and show whole steps only."""

import random
from dataclasses import dataclass
from enum import StrEnum
from math import prod

from games.arithmetic.calculation import Operation
from games.arithmetic.printer import show
from games.arithmetic.solver import shared
from games.arithmetic.ways import Way
from games.chance import IllegalMove
from games.secret_code import race
from games.secret_code.moves import Crack, GiveUp, Move, RaceAnswer, Roll
from games.secret_code.planning import Option, best_option, options
from games.secret_code.state import State


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    STRONG = "strong"


@dataclass(frozen=True)
class Eye:
    """How likely a way is to be noticed. No chance is 0, so no barrier stops a player for good."""

    dice: tuple[float, ...]  # by how many the way takes
    operations: tuple[float, ...]  # for each step with + − × ÷

    def notices(self, way: Way) -> float:
        knows = dict(zip(Operation, self.operations, strict=True))
        return prod(knows[step.operation] for step in way.solution.steps)


EYES = {
    Level.EASY: Eye((0.85, 0.75, 0.5, 0.3, 0.15, 0.1), (1, 0.85, 0.65, 0.35)),
    Level.MEDIUM: Eye((1, 0.9, 0.75, 0.5, 0.3, 0.2), (1, 1, 0.9, 0.7)),
}
# In the race: the chance of a right answer, and the usual time for it in milliseconds.
RUNNING = {Level.EASY: (0.7, 7000), Level.MEDIUM: (0.9, 5000), Level.STRONG: (1, 3000)}


def choose(state: State, level: Level, rng: random.Random) -> Move:
    if state.over:
        raise IllegalMove("the game is over")
    if state.racing:
        factor = state.runners[state.seat].question
        return _run(factor, level, rng) if factor else Roll()
    if not state.roll:
        return Roll()
    option = best_option(state) if level is Level.STRONG else _noticed(state, EYES[level], rng)
    return Crack(show(_way(state, option).calculation), option.lane) if option else GiveUp()


def _noticed(state: State, eye: Eye, rng: random.Random) -> Option | None:
    """Tries one die, then two, and so on. Takes the first way it sees, and never plans."""
    roll = tuple(sorted(state.roll))
    for size, chance in enumerate(eye.dice[: len(roll)], start=1):
        if rng.random() >= chance:
            continue
        if found := list(options(roll, state.codes, size, state.rules.operations)):
            option = rng.choice(found)
            way = _way(state, option)
            # Nobody overlooks the 5 and then sees 5 × 1.
            if not way.has_idle_step and rng.random() < eye.notices(way):
                return option
    return None


def _way(state: State, option: Option) -> Way:
    ways = shared.ways(state.rules.operations)
    return ways.simplest(option.dice, state.codes[option.lane], None)[0]


def _run(factor: int, level: Level, rng: random.Random) -> RaceAnswer:
    sure, usual = RUNNING[level]
    slip = 0 if rng.random() < sure else rng.choice((-1, 1))
    return RaceAnswer((factor + slip) * race.TABLE, round(usual * rng.uniform(0.7, 1.3)))
