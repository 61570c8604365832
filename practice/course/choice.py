"""Chooses a pupil's next puzzle in "Practise"."""

import math
import random
from collections.abc import Callable, Mapping
from dataclasses import replace

from games.arithmetic.calculation import ALL, Operation, Operations, in_order
from games.arithmetic.puzzles import Kind, Puzzle, TileRecipe, pool
from practice.course.learner import Learner
from practice.course.shelves import Shelved, puzzles_inviting, shelved

TARGETS = range(60, 91, 5)
# For some questions, how much harder each has proved than it looks.
Shifts = Callable[[list[str]], Mapping[str, float]]

_SHORTLIST = 12
_SCATTER = 0.3
# After a bad spell go easier, and after a good one harder: ratings alone are slow to notice.
_CORRECTION = 4


def choose(
    learner: Learner,
    *,
    target: float,
    shifts: Shifts,
    rng: random.Random,
    operations: Operations = ALL,
) -> tuple[Puzzle, float]:
    """A puzzle and its difficulty."""
    lead = math.log(target / (1 - target)) + _CORRECTION * (target - learner.form)
    fact, neglected = learner.due_fact(operations), learner.neglected(operations)
    if fact:
        tiles = pool(TileRecipe((fact,)), seed=rng.getrandbits(32), limit=2).puzzles
        shortlist = list(map(shelved, tiles))
    else:
        operation = neglected or rng.choice(in_order(operations))
        # Scattered, so that a puzzle which is not as hard as it looks still gets its turn.
        wanted = rng.gauss(learner.ratings[operation] - lead, _SCATTER)
        shortlist = _nearest(wanted, operation, operations, set(learner.recent), bool(neglected))
    known = shifts([each.question for each in shortlist])
    puzzle, difficulty = min(
        ((each.puzzle, each.guess + known.get(each.question, 0)) for each in shortlist),
        key=lambda rated: abs(learner.rating_for(rated[0]) - rated[1] - lead),
    )
    if neglected and not fact:
        puzzle = replace(puzzle, kind=Kind.USE, must_use=neglected)
    return replace(puzzle, dice=tuple(rng.sample(puzzle.dice, len(puzzle.dice)))), difficulty


def _nearest(
    wanted: float, operation: Operation, operations: Operations, recent: set[str], needed: bool
) -> list[Shelved]:
    fitting = [
        each
        for each in puzzles_inviting(operation)
        if each.puzzle.invited <= operations and (not needed or operation in each.puzzle.needed)
    ]
    fresh = [each for each in fitting if each.question not in recent]
    return sorted(fresh or fitting, key=lambda each: abs(each.guess - wanted))[:_SHORTLIST]
