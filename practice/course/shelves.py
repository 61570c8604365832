"""The puzzles that "Practise" chooses from. Each shelf is certified when it is first needed."""

from functools import cache
from typing import NamedTuple

from games.arithmetic.calculation import ALL, NONE, Operation, Operations
from games.arithmetic.puzzles import Kind, Puzzle, Recipe, pool
from practice.course.difficulty import first_guess, question

_SHELF = 30
# Dice rolled, dice needed at least, faces, and the range of codes.
_NEEDING = [
    (2, 2, 6, 1, 20),
    (2, 2, 9, 1, 81),
    (3, 2, 6, 1, 12),
    (3, 2, 12, 1, 60),
    (3, 3, 6, 1, 20),
    (3, 3, 9, 1, 50),
    (4, 3, 9, 10, 60),
    (4, 4, 6, 10, 50),
    (4, 4, 9, 20, 100),
]
# These leave a choice of operations, which shows what a pupil prefers.
_OPEN = [
    (3, 2, 9, 1, 12),
    (4, 2, 9, 1, 20),
    (5, 2, 12, 1, 40),
    (4, 3, 9, 1, 20),
    (5, 3, 9, 10, 40),
    (5, 4, 9, 40, 100),
]


class Shelved(NamedTuple):
    puzzle: Puzzle
    question: str
    guess: float


def shelved(puzzle: Puzzle) -> Shelved:
    return Shelved(puzzle, question(puzzle), first_guess(puzzle))


@cache
def puzzles_inviting(operation: Operation) -> list[Shelved]:
    shelves = [_shelf(frozenset({operation}), *size) for size in _NEEDING]
    shelves += [_shelf(NONE, *size) for size in _OPEN]
    found = {question(each): each for shelf in shelves for each in shelf}
    return [shelved(each) for each in found.values() if operation in each.invited]


@cache
def _shelf(
    required: Operations, dice: int, least: int, faces: int, lowest: int, highest: int
) -> tuple[Puzzle, ...]:
    recipe = Recipe(ALL, required, dice, faces, lowest, highest, frozenset({Kind.CRACK}), least)
    return pool(recipe, seed=f"{min(required, default='')}{highest}", limit=_SHELF).puzzles
