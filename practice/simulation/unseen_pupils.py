"""Two sorts of simulated pupil that nothing was tuned with. Tuning with one spends it."""

import math
import random
from collections.abc import Callable, Iterator

from games.arithmetic.calculation import Operation, Step, steps_of
from practice.checks.plan import MISSING, STORY, Item
from practice.exercises.calculations import read_line
from practice.simulation.year_pupils import Demands


class ColumnPupil:
    """For the check. Works digit by digit, drops what it holds in mind, and loses heart.

    Its school taught each operation earlier or later than usual.
    """

    # The age at which half of all pupils know what each means.
    _MEANT = {"+": 4.5, "-": 5.5, "*": 7.2, "/": 8.0, MISSING: 6.8, STORY: 7.0, "order": 10.0}

    def __init__(self, ability: float, rng: random.Random) -> None:
        self.age = 9.5 + 1.7 * ability
        self.taught = {name: age + rng.gauss(0, 0.5) for name, age in self._MEANT.items()}
        self.memory = rng.gauss(0, 0.7)
        self.faint_heart = rng.uniform(0, 0.4)

    def on_a_day(self, growth: float, rng: random.Random) -> Callable[[Item], bool]:
        age = self.age + 1.7 * growth + rng.gauss(0, 0.2)
        misses = 0

        def means(name: str) -> float:
            return 1 / (1 + math.exp((self.taught[name] - age) / 0.5))

        def solves(item: Item) -> bool:
            nonlocal misses
            kind, line = item.question.kind, item.question.details["line"]
            steps = steps_of(read_line(line).calculation)
            chance = 0.97 * math.prod(means(sign) for sign in {s.operation.value for s in steps})
            if kind in self.taught:
                chance *= means(kind)
            if len(steps) > 1 and kind != STORY and not line.startswith(f"{steps[0].left}"):
                chance *= means("order")
            facts = [fact for step in steps for fact in _digit_facts(step)]
            for sign, size in facts:
                chance *= math.exp(-size * math.exp(0.6 * (self.taught[sign] - age)))
            held = max(len(facts) - 1, 0) + (kind == MISSING)
            chance *= math.exp(-0.35 * held**1.3 * math.exp(0.5 * (7.5 - age - self.memory)))
            if misses >= 2 and held:
                chance *= 1 - self.faint_heart
            right = rng.random() < chance
            misses = 0 if right else misses + 1
            return right

        return solves


def _digit_facts(step: Step) -> Iterator[tuple[str, float]]:
    """Each fact of the written method, with its sign and a size from 0 to about 1."""
    sign = step.operation.value
    small, large, _ = sorted(map(int, (step.left, step.right, step.result)))
    if sign in "+-":
        for a, b in zip(*(map(int, reversed(str(n))) for n in (small, large)), strict=False):
            if a and b:
                yield sign, (a + b) / 18
            if a + b >= 10 and large > 10:
                yield sign, 0.4
        return
    digits = [[n] if n <= 12 else [int(d) for d in str(n) if d != "0"] for n in (small, large)]
    products = [(a, b) for a in digits[0] for b in digits[1]]
    for a, b in products:
        yield sign, 0.15 if {a, b} & {1, 2, 5, 10} else a * b / 70
    yield from [("+" if sign == "*" else "-", 0.6)] * (len(products) - 1)


class LeapingPupil:
    """For the year. Each idea is strange, shaky or fluent, and moves between these in leaps.

    A leap up comes by luck while working, seldom before the idea below it is there. One down comes
    by luck while it lies unused. Searching improves slowly, and there are good and bad weeks.
    """

    _CHANCES = (0.3, 0.78, 0.98)
    # The age at which each operation is shaky for a middling pupil, by the size of its numbers.
    _SIZES = (10, 20, 50, 100, 1000, math.inf)
    _AGES = {
        Operation.ADD: (5.0, 6.3, 7.2, 7.8, 9.2, 11.0),
        Operation.SUBTRACT: (5.6, 7.0, 7.9, 8.5, 9.9, 11.6),
        Operation.MULTIPLY: (6.8, 7.4, 8.4, 9.2, 10.8, 12.8),
        Operation.DIVIDE: (7.4, 8.0, 9.0, 9.7, 11.4, 13.2),
    }
    _FORMS = {"missing_die": 7.4, "case_notes": 7.6, "find_slip": 8.6, "missing_signs": 8.8}

    def __init__(self, ability: float, rng: random.Random) -> None:
        self._age, self._rng = 9.5 + 1.7 * ability, rng
        self._searching = 1.2 * ability + rng.gauss(1.3, 0.5)
        self._leaps = rng.uniform(0.015, 0.04)
        self._day, self._week = 0, 1.0
        # For each idea: where it began, where it is, and the day on which it was last used.
        self._ideas: dict[tuple[str, float], list[int]] = {}

    def chance(self, task: Demands) -> float:
        chance = math.prod(self._CHANCES[self._idea(each)[1]] for each in self._needs(task))
        if task.dice:
            chance /= 1 + math.exp(0.8 * (task.search - self._searching) - 0.5)
        return math.pow(chance * 0.985 ** len(task.steps), self._week)

    def work(self, task: Demands, chance: float, right: bool) -> None:
        self._searching += 0.002 * bool(task.dice) * chance * (1 - chance)
        self._meet(task, self._leaps)

    def watch(self, task: Demands) -> None:
        self._meet(task, 2 * self._leaps)

    def sleep(self, days: int) -> None:
        self._day += days
        if days > 1:
            self._week = self._rng.lognormvariate(0, 0.15)
        for idea in self._ideas.values():
            began, now, used = idea
            if now > began and self._day - used > 3 and self._rng.random() < 0.015 * days:
                idea[1] -= 1

    def _meet(self, task: Demands, luck: float) -> None:
        for name, usual in self._needs(task):
            idea = self._idea((name, usual))
            below = any(n == name and u < usual and not i[1] for (n, u), i in self._ideas.items())
            early = max(0, usual + idea[1] - self._age - self._day / 365)
            if idea[1] < 2 and self._rng.random() < luck * 0.4**early * (0.3 if below else 1):
                idea[1] += 1
            idea[2] = self._day

    def _idea(self, need: tuple[str, float]) -> list[int]:
        if need not in self._ideas:
            ahead = self._age - need[1] + self._rng.gauss(0, 0.5)
            began = (ahead > -0.5) + (ahead > 1)
            self._ideas[need] = [began, began, self._day]
        return self._ideas[need]

    def _needs(self, task: Demands) -> list[tuple[str, float]]:
        needs = []
        for step in task.steps:
            numbers = step.left, step.right, step.result
            if any(number < 0 or number % 1 for number in numbers):
                needs.append(("beyond", 11.5))
                continue
            band = sum(max(numbers) > size for size in self._SIZES)
            needs.append((step.operation.value, self._AGES[step.operation][band]))
        if task.kind in self._FORMS:
            needs.append((task.kind, self._FORMS[task.kind]))
        if len(task.steps) > 1:
            needs.append(("steps", 4.4 + 1.6 * len(task.steps) + task.brackets))
        return list(dict.fromkeys(needs))
