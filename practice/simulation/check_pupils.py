"""Two sorts of simulated pupil that the check was tuned with."""

import random
from collections.abc import Callable
from math import exp, log

from games.arithmetic.calculation import Step, steps_of
from practice.checks.measuring import STRANDS
from practice.checks.plan import MISSING, STORY, Item
from practice.exercises.calculations import read_line


class LevelPupil:
    """Has a level in each strand. No question is quite as hard as the check believes."""

    def __init__(self, ability: float, rng: random.Random) -> None:
        self.levels = {strand: 50 + 18 * ability + rng.gauss(0, 5) for strand in STRANDS}

    def on_a_day(self, growth: float, rng: random.Random) -> Callable[[Item], bool]:
        lift = 18 * growth + rng.gauss(0, 1.5)

        def solves(item: Item) -> bool:
            ahead = self.levels[item.strand] + lift - item.difficulty + rng.gauss(0, 4)
            return rng.random() < 0.01 + 0.94 / (1 + exp(-ahead / 8))

        return solves


class LoadPupil:
    """Can hold so much in mind, finds some sums hard for no reason, and drifts off for a while.

    It works from the numbers of the question, and never sees the strand or the difficulty.
    """

    _WEIGHTS = {"+": 1.0, "-": 1.25, "*": 1.7, "/": 1.9}
    _LOG_A_DEVIATION = 0.55

    def __init__(self, ability: float, rng: random.Random) -> None:
        self.capacity = 15 * exp(self._LOG_A_DEVIATION * ability)
        self.weights = {s: w * rng.lognormvariate(0, 0.15) for s, w in self._WEIGHTS.items()}
        self.reading = rng.lognormvariate(log(4), 0.6)
        self.quirks: dict[Step, float] = {}

    def on_a_day(self, growth: float, rng: random.Random) -> Callable[[Item], bool]:
        capacity = self.capacity * exp(self._LOG_A_DEVIATION * growth + rng.gauss(0, 0.06))
        drifting = False

        def solves(item: Item) -> bool:
            nonlocal drifting
            drifting = rng.random() < (0.5 if drifting else 0.04)
            kind, load = item.question.kind, 0.0
            for step in steps_of(read_line(item.question.details["line"]).calculation):
                small, large, _ = sorted(map(int, (step.left, step.right, step.result)))
                quirk = self.quirks.setdefault(step, rng.lognormvariate(0, 0.2))
                load += self.weights[step.operation] * log(1 + small) * log(1 + large) * quirk
            load = load * (1.3 if kind == MISSING else 1) + self.reading * (kind == STORY)
            return rng.random() < exp(-((load / capacity) ** 2)) * (0.4 if drifting else 0.98)

        return solves
