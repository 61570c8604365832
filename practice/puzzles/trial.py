"""A teacher tries a drill. Nothing is stored, so nothing can be counted."""

import random

from games.arithmetic.puzzles import Puzzle, deal
from practice.models import Drill


def trial_puzzle(drill: Drill, position: int) -> Puzzle:
    """The same drill always deals a teacher the same puzzles."""
    return deal(drill.certified, drill.length, random.Random(drill.uid.int))[position - 1]
