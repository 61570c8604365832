"""A drill's questions for paper."""

import random

from practice.exercises.question import Question
from practice.models import Drill

# So that neighbours, or a second go, get other puzzles.
VERSIONS = ("A", "B", "C")


def worksheet(drill: Drill, version: str) -> list[Question]:
    """Always the same, so that a reprint matches the key that the teacher already has."""
    return drill.deal(drill.length, random.Random(f"{drill.uid}:{version}"))
