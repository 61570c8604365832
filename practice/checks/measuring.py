"""From right and wrong answers to levels, and from two levels to a gain. Plain Python.

Pupils and questions lie on one scale of about 0 to 100. docs/course.md gives the reasons.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, hypot, prod, sqrt
from statistics import fmean
from typing import NamedTuple

STRANDS = ("adding", "times", "reasoning")
OVERALL = "overall"
# So many points more multiply the odds of a right answer by e.
LOGIT = 8
# However easy or hard a question is, a finger may slip or a guess may land.
_SLIP, _LUCK = 0.1, 0.01
# Before any answer. It is wide and the same for everyone, so that it makes no gain of its own.
_MIDDLE, _SPREAD = 50, 30
_STRAND_SPREAD = 14
_POINTS = range(-30, 131, 2)
# A child is not the same on every day, which no number of questions can average out.
_DAY = 3
# Of that variance, this much is taken to hit a whole class alike. The rest averages out in it.
_SHARED = 0.25
# A change counts from this many standard errors of the difference.
_SURE = 2.0


@dataclass(frozen=True)
class MeasuredLevel:
    value: float
    # Its standard error.
    error: float


@dataclass(frozen=True)
class Gain:
    change: float
    # The smallest change that counts.
    noise: float

    @property
    def gained(self) -> bool:
        return self.change > self.noise

    @property
    def fell(self) -> bool:
        return self.change < -self.noise


class Response(NamedTuple):
    strand: str
    difficulty: int
    right: bool


def chance(level: float, difficulty: float) -> float:
    """Of a right answer."""
    return _LUCK + (1 - _LUCK - _SLIP) / (1 + exp((difficulty - level) / LOGIT))


def levels_from(responses: Sequence[Response]) -> dict[str, MeasuredLevel]:
    """For each strand, and OVERALL.

    Ten answers are few, so a strand is expected within reach of the overall level.
    """
    overall = _level(responses, _MIDDLE, _SPREAD)
    return {OVERALL: overall} | {
        strand: _level([r for r in responses if r.strand == strand], overall.value, _STRAND_SPREAD)
        for strand in STRANDS
    }


def mean_level(levels: Iterable[MeasuredLevel]) -> MeasuredLevel:
    """Of one or more levels that were measured apart."""
    each = list(levels)
    error = hypot(*(level.error for level in each)) / len(each)
    return MeasuredLevel(fmean(level.value for level in each), error)


def gain(first: MeasuredLevel, later: MeasuredLevel, pupils: int = 1) -> Gain:
    """Of one pupil, or of the means of so many `pupils`."""
    day = _DAY * sqrt(_SHARED + (1 - _SHARED) / pupils)
    return Gain(later.value - first.value, _SURE * hypot(first.error, later.error, day, day))


def _level(responses: Sequence[Response], middle: float, spread: float) -> MeasuredLevel:
    """The mean and spread of the posterior."""
    prior = (exp(-(((point - middle) / spread) ** 2) / 2) for point in _POINTS)
    curves = (_likelihood(each.difficulty, each.right) for each in responses)
    weights = list(map(prod, zip(prior, *curves, strict=True)))
    total = sum(weights)
    mean = sum(w * point for w, point in zip(weights, _POINTS, strict=True)) / total
    square = sum(w * point * point for w, point in zip(weights, _POINTS, strict=True)) / total
    return MeasuredLevel(mean, sqrt(square - mean * mean))


@cache
def _likelihood(difficulty: int, right: bool) -> list[float]:
    chances = [chance(point, difficulty) for point in _POINTS]
    return chances if right else [1 - each for each in chances]
