"""Fits the estimate of difficulty to people's solve rates: python -m bench.difficulty TABLE

TABLE is a CSV file of the 24 game with a heading, and rows such as `1 1 4 6,99.20%`. 4nums.com
collected one, which princeton-nlp/tree-of-thought-llm publishes (MIT, © 2023 Shunyu Yao).
Only the order of the rates is used.
"""

import argparse
import csv
import math
import operator
import random
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import NormalDist, correlation
from typing import NamedTuple

from games.arithmetic.calculation import ALL
from games.arithmetic.difficulty import WEIGHTS, Goal, RollSearch, Traits, difficulty, traits

CODE = 24
FOLDS = 5
LEAST_CORRELATION = 0.75
# The last weight is not fitted.
FITTED = len(WEIGHTS) - 1


class RatedRoll(NamedTuple):
    dice: tuple[int, ...]
    solved: float
    tries: int
    # For each way, the traits of its steps added up.
    ways: list[list[float]]


def read(table: Path) -> list[RatedRoll]:
    puzzles = []
    for numbers, rate in list(csv.reader(table.read_text().splitlines()))[1:]:
        dice, search = tuple(sorted(map(int, numbers.split()))), RollSearch(ALL, fractions=True)
        tries, solved = search.tries(dice, len(dice)), float(rate.rstrip("%"))
        puzzles.append(RatedRoll(dice, solved, tries, ways_to((dice, CODE), search)))
    return puzzles


def ways_to(goal: Goal, search: RollSearch) -> list[list[float]]:
    if len(goal[0]) == 1:
        return [[0] * len(WEIGHTS)]
    return [
        list(map(sum, zip(traits(step), first, second, strict=True)))
        for step, one, other in search.last_steps(goal)
        for first in ways_to(one, search)
        for second in ways_to(other, search)
    ]


def dot(these: Iterable[float], those: Iterable[float]) -> float:
    return sum(map(operator.mul, these, those))


def estimate(puzzle: RatedRoll, weights: Sequence[float]) -> tuple[float, list[float]]:
    """The logarithm of the tries needed, and its slope for each weight."""
    ease = [math.exp(-dot(weights, way)) for way in puzzle.ways]
    total = sum(ease)
    slopes = [dot(ease, trait) / total for trait in zip(*puzzle.ways, strict=True)]
    return math.log(puzzle.tries / total), slopes


def fit(puzzles: Sequence[RatedRoll]) -> Traits:
    """Gauss-Newton, for a straight line from the estimates to the normal scores of the ranks."""
    scores = [NormalDist().inv_cdf(r / len(puzzles)) for r in ranks([-p.solved for p in puzzles])]
    weights, slope, level = [0.0] * FITTED + [WEIGHTS[-1]], 0.5, 0.0
    for _ in range(8):
        rows, misses = [], []
        for puzzle, score in zip(puzzles, scores, strict=True):
            value, slopes = estimate(puzzle, weights)
            rows.append([*(slope * each for each in slopes[:FITTED]), value, 1])
            misses.append(score - slope * value - level)
        *moves, tilt, lift = least_squares(rows, misses)
        weights[:FITTED] = map(operator.add, weights, moves)
        slope, level = slope + tilt, level + lift
    return Traits(*weights)


def least_squares(rows: list[list[float]], wanted: list[float]) -> list[float]:
    columns = list(zip(*rows, strict=True))
    equations = [[dot(one, other) for other in [*columns, wanted]] for one in columns]
    for place in range(len(columns)):
        pivot = [each / equations[place][place] for each in equations[place]]
        equations = [
            [a - row[place] * b for a, b in zip(row, pivot, strict=True)] for row in equations
        ]
        equations[place] = pivot
    return [row[-1] for row in equations]


def ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [(bisect_left(ordered, each) + bisect_right(ordered, each)) / 2 for each in values]


def agreement(puzzles: Sequence[RatedRoll], estimates: Sequence[float]) -> float:
    return correlation(ranks([-each.solved for each in puzzles]), ranks(estimates))


def cross_validated(puzzles: list[RatedRoll]) -> float:
    fitted = [
        fit([each for place, each in enumerate(puzzles) if place % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    return agreement(puzzles, [estimate(p, fitted[n % FOLDS])[0] for n, p in enumerate(puzzles)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    puzzles = read(parser.parse_args().table)
    random.Random(CODE).shuffle(puzzles)
    # The traits were chosen without a look at the first third.
    kept_back, others = puzzles[: len(puzzles) // 3], puzzles[len(puzzles) // 3 :]
    weights = fit(others)
    unseen = agreement(kept_back, [estimate(each, weights)[0] for each in kept_back])
    crossed = cross_validated(puzzles)
    in_use = [difficulty(each.dice, CODE, all_dice=True, fractions=True) for each in puzzles]
    print("Fitted to all:", ", ".join(f"{k}={v:.2f}" for k, v in fit(puzzles)._asdict().items()))
    print(f"Spearman correlation with people (at least {LEAST_CORRELATION})")
    print(f"{unseen:.3f}  on the {len(kept_back)} puzzles kept back")
    print(f"{crossed:.3f}  on all {len(puzzles)}, in {FOLDS}-fold cross-validation")
    print(f"{agreement(puzzles, in_use):.3f}  with the weights in use, which were fitted to them")
    return int(min(unseen, crossed) < LEAST_CORRELATION)


if __name__ == "__main__":
    sys.exit(main())
