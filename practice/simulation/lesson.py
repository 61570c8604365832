"""Simulated pupils at work on the real checker, puzzle choice and ratings, with no database."""

import random
from collections import defaultdict
from dataclasses import dataclass, field

from games.arithmetic.calculation import ALL, Operations
from games.arithmetic.puzzles import Puzzle
from games.pad import Entry, Judgement, judge
from practice.course.choice import choose
from practice.course.difficulty import PACE, question
from practice.course.learner import Learner
from practice.simulation.pupil import Move, SimulatedPupil


@dataclass(frozen=True)
class Played:
    puzzle: Puzzle
    # A move with no judgement gave up, or said that it can't be cracked.
    moves: list[tuple[Move, Judgement | None]]

    @property
    def flawless(self) -> bool:
        move, judgement = self.moves[0]
        return not move.hints and (judgement.correct if judgement else not self.puzzle.fewest)


@dataclass
class Record:
    pupil: SimulatedPupil
    learner: Learner = field(default_factory=Learner)
    played: list[Played] = field(default_factory=list)


def play(pupil: SimulatedPupil, puzzle: Puzzle, operations: Operations = ALL) -> Played:
    moves: list[tuple[Move, Judgement | None]] = []
    for move in pupil.moves(puzzle, operations):
        if not move.text:
            return Played(puzzle, [*moves, (move, None)])
        judgement = judge(
            Entry(move.text, move.tapped),
            dice=puzzle.dice,
            code=puzzle.code,
            operations=operations,
            must_use=puzzle.must_use,
        )
        moves.append((move, judgement))
        if judgement.correct:
            break
    return Played(puzzle, moves)


def practise(
    pupils: list[SimulatedPupil], *, puzzles: int, rng: random.Random, target: float = 0.75
) -> list[Record]:
    """They work side by side, and so teach the site how hard its puzzles are."""
    records = [Record(pupil) for pupil in pupils]
    shifts: defaultdict[str, float] = defaultdict(float)
    for record in records * puzzles:
        learner = record.learner
        puzzle, difficulty = choose(learner, target=target, shifts=lambda _: shifts, rng=rng)
        played = play(record.pupil, puzzle)
        record.played.append(played)
        for _, judgement in played.moves:
            if judgement:
                learner.note_work(judgement.operations, judgement.slips)
        surprise = learner.note_result(puzzle, difficulty, flawless=played.flawless, adaptive=True)
        shifts[question(puzzle)] -= PACE * surprise
    return records
