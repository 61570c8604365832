"""Does a run's puzzles as a pupil would."""

import random

from games.pad import Entry
from practice.course.practise import current_puzzle
from practice.runs import answers
from practice.simulation.answers import right_answer


def crack(puzzle):
    if text := right_answer(puzzle.question):
        assert answers.submit_answer(puzzle=puzzle, entry=Entry(text))[0].correct
    else:
        answers.give_up(puzzle=puzzle)


def finish(run, misses=0):
    """The first `misses` puzzles are skipped. Returns all that were done."""
    done, rng = [], random.Random(run.pk)
    while puzzle := current_puzzle(run, rng):
        answers.give_up(puzzle=puzzle) if len(done) < misses else crack(puzzle)
        done.append(puzzle)
    return done
