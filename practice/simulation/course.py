"""Does "Practise" hold its target, and do its ratings tell pupils apart?"""

import random
from collections.abc import Sequence
from statistics import correlation, fmean
from typing import Any

from practice.attempts.tries import is_flawless
from practice.simulation import check, year
from practice.simulation.habits import detection
from practice.simulation.lesson import Record, practise
from practice.simulation.pupil import SimulatedPupil

PUPILS = 90
PUZZLES = 60
CLASSES = 6
SETTLED_FROM = 20
GROUPS = ("weak", "middling", "strong")


def simulate(*, seed: int, pupils: int = year.PUPILS, days: int = year.DAYS) -> dict[str, Any]:
    habits = detection(seed, CLASSES)
    return adaptation(seed=seed) | {
        "habits_found": round(habits.found, 3),
        "false_alarms": round(habits.false_alarms, 3),
        "check": check.simulate(seed=seed),
        "year": year.simulate(seed=seed, pupils=pupils, days=days),
    }


def adaptation(*, seed: int, target: float = 0.75) -> dict[str, Any]:
    rng = random.Random(seed)
    skills = sorted(rng.random() for _ in range(PUPILS))
    pupils = [SimulatedPupil(skill, rng) for skill in skills]
    records = practise(pupils, puzzles=PUZZLES, rng=rng, target=target)
    third = PUPILS // len(GROUPS)
    ratings = [record.learner.overall for record in records]
    return {
        "success": {
            name: round(_success(records[place * third : (place + 1) * third]), 3)
            for place, name in enumerate(GROUPS)
        },
        "rank_correlation": round(correlation(_ranks(skills), _ranks(ratings)), 3),
    }


def _success(records: Sequence[Record]) -> float:
    return fmean(
        is_flawless(each) for record in records for each in record.played[SETTLED_FROM - 1 :]
    )


def _ranks(values: Sequence[float]) -> list[int]:
    return [sorted(values).index(value) for value in values]
