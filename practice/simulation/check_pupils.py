"""Three sorts of simulated pupil for the check. Its constants were set with the first two."""

import random
from collections.abc import Callable, Iterator
from math import exp, log

from games.arithmetic.calculation import Operation, Step, steps_of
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


class SkillPupil:
    """Has each skill or lacks it, slips, guesses, tires, and has good and bad days.

    It works from the numbers of the question, and never sees the strand or the difficulty.
    """

    # The age at which a middling pupil has each skill.
    AGES = {
        "+ to 10": 5.5,
        "- to 10": 6.2,
        "+ to 20": 6.9,
        "- to 20": 7.4,
        "+ to 100": 7.7,
        "- to 100": 8.1,
        "+ to 1000": 9.2,
        "- to 1000": 9.7,
        "+ beyond": 11.0,
        "- beyond": 11.8,
        "+ carry": 8.3,
        "- carry": 9.0,
        "* easy": 7.6,
        "/ easy": 8.3,
        "* middling": 8.6,
        "/ middling": 9.2,
        "* hard": 9.4,
        "/ hard": 9.9,
        "* long": 10.7,
        "/ long": 11.4,
        "* very long": 12.3,
        "/ very long": 13.0,
        "backwards": 7.8,
        "two steps backwards": 10.2,
        "story": 8.2,
        "brackets": 9.8,
        "order": 10.8,
        "three steps": 11.5,
    }
    _YEARS_A_DEVIATION = 1.7

    def __init__(self, ability: float, rng: random.Random) -> None:
        age = 9.5 + self._YEARS_A_DEVIATION * ability
        self.ahead = {name: age - usual + rng.gauss(0, 0.6) for name, usual in self.AGES.items()}
        self.slips = rng.uniform(0.02, 0.10)

    def on_a_day(self, growth: float, rng: random.Random) -> Callable[[Item], bool]:
        lift = self._YEARS_A_DEVIATION * growth + rng.gauss(0, 0.2)
        slips = self.slips * rng.lognormvariate(0, 0.4)

        def solves(item: Item) -> bool:
            nonlocal slips
            slips *= 1.01
            # A skill that is just being learnt works on some questions and not on others.
            if all(self.ahead[name] + lift > rng.uniform(-0.7, 0.7) for name in _skills(item)):
                return all(rng.random() > slips for _ in item.question.dice[1:])
            # Counting on fingers, or a guess.
            return rng.random() < (0.25 if max(item.question.dice) <= 10 else 0.03)

        return solves


class LoadPupil:
    """Can hold so much in mind, finds some sums hard for no reason, and drifts off for a while.

    Like SkillPupil, it works from the numbers of the question alone.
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


def _skills(item: Item) -> Iterator[str]:
    kind, line = item.question.kind, item.question.details["line"]
    steps = steps_of(read_line(line).calculation)
    for step in steps:
        yield from skills_in(step)
    if kind == MISSING:
        yield "backwards" if len(steps) == 1 else "two steps backwards"
    if kind == STORY:
        yield "story"
    elif "(" in line:
        yield "brackets"
    elif steps[0].operation.goes_first and line.lstrip("0123456789")[0] in "+-":
        yield "order"
    if len(steps) > 2 and any(step.operation.goes_first for step in steps):
        yield "three steps"


def skills_in(step: Step) -> Iterator[str]:
    sign = step.operation.value
    small, large, whole = sorted(map(int, (step.left, step.right, step.result)))
    if step.operation in (Operation.ADD, Operation.SUBTRACT):
        size = next((f"to {most}" for most in (10, 20, 100, 1000) if whole <= most), "beyond")
        yield f"{sign} {size}"
        if whole > 20 and small % 10 + large % 10 >= 10:
            yield f"{sign} carry"
    elif large > 12:
        yield f"{sign} very long" if small > 10 else f"{sign} long"
    elif {small, large} & {2, 5, 10}:
        yield f"{sign} easy"
    else:
        yield f"{sign} middling" if small <= 4 else f"{sign} hard"
