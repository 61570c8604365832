"""A drill's puzzles for paper, each with a way for the answer key."""

import random
from dataclasses import dataclass

from games.arithmetic.calculation import Operations
from games.arithmetic.puzzles import Puzzle, deal
from games.arithmetic.solver import Solution, solve
from practice.models import Drill

# So that neighbours, or a second go, get other puzzles.
VERSIONS = ("A", "B", "C")


@dataclass(frozen=True)
class Exercise:
    puzzle: Puzzle
    solution: Solution | None


def exercise(puzzle: Puzzle, operations: Operations) -> Exercise:
    way = solve(puzzle.dice, puzzle.code, operations=operations, must_use=puzzle.must_use)
    return Exercise(puzzle, way)


def worksheet(drill: Drill, version: str) -> list[Exercise]:
    """Always the same, so that a reprint matches the key that the teacher already has."""
    dealt = deal(drill.certified, drill.length, random.Random(f"{drill.uid}:{version}"))
    return [exercise(puzzle, drill.operations) for puzzle in dealt]
