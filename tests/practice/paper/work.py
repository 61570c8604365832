"""Drills and work on them, to be printed."""

from games.arithmetic.calculation import ALL, NONE
from games.arithmetic.facts import Fact
from games.arithmetic.puzzles import Kind, Recipe, TileRecipe
from games.pad import Entry
from practice.drills.assigning import set_drill
from practice.drills.starting import start_drill
from practice.exercises.mixes import Mix
from practice.runs.answers import submit_answer

EVERY_KIND = Recipe(ALL, NONE, 3, 6, 1, 12, frozenset(Kind))


def practise(pupil, fact, *, times, slips=0, title="Tables", now=None):
    """A finished drill of one fact, which goes wrong at first in `slips` of its puzzles."""
    recipe = TileRecipe((Fact.read(fact),))
    drill = set_drill(
        classroom=pupil.classroom, title=title, mix=Mix.cracking(recipe), length=times
    )
    for puzzle in start_drill(pupil=pupil, drill=drill).puzzles.all():
        for error in (1, 0) if puzzle.position <= slips else (0,):
            submit_answer(puzzle=puzzle, entry=Entry(f"{fact}={puzzle.code + error}"), now=now)
