"""Questions about given facts, none of which has its answer on the screen."""

import random
from collections.abc import Sequence

from games.arithmetic.facts import Fact
from games.arithmetic.puzzles import TileRecipe
from practice.exercises.mixes import Mix, Part, gather
from practice.exercises.question import Question


def recall_mix(facts: Sequence[Fact]) -> Mix:
    """49 ÷ 7 is asked only as ▢ ÷ 7 = 7, and 7 × 7 only as a hidden code."""
    asked_as = {
        "hidden_code": tuple(f for f in facts if f.result not in (f.left, f.right)),
        "missing_die": tuple(f for f in facts if f.left != f.right),
    }
    return Mix(tuple(Part(kind, TileRecipe(some)) for kind, some in asked_as.items() if some))


def questions_about(fact: Fact, rng: random.Random) -> list[Question]:
    """One of each kind that hides its answer, the hidden code first."""
    return [rng.choice(pool.questions) for pool in gather(recall_mix([fact]), seed=0)]
