"""Does a run's puzzles as a pupil would."""

import random

from games.arithmetic.printer import show
from games.arithmetic.solver import solve
from games.pad import Entry
from practice.course.practise import current_puzzle
from practice.runs import answers


def crack(puzzle):
    way = solve(
        puzzle.dice,
        puzzle.code,
        operations=puzzle.question.operations,
        must_use=puzzle.question.must_use,
    )
    if way is None:
        answers.give_up(puzzle=puzzle)
    else:
        assert answers.submit_answer(puzzle=puzzle, entry=Entry(show(way.calculation)))[0].correct


def finish(run, misses=0):
    """The first `misses` puzzles are skipped. Returns all that were done."""
    done, rng = [], random.Random(run.pk)
    while puzzle := current_puzzle(run, rng):
        answers.give_up(puzzle=puzzle) if len(done) < misses else crack(puzzle)
        done.append(puzzle)
    return done
