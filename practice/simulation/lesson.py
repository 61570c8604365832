"""Simulated pupils at work on the real judges, choices and ratings, with no database."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from games.arithmetic.calculation import ALL, Operations
from games.pad import Entry
from practice.attempts.recording import as_try
from practice.attempts.tries import Try, ends_question, is_flawless
from practice.course.choice import choose
from practice.course.difficulty import PACE, name_of
from practice.course.learner import Learner
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.models import Attempt
from practice.runs.answers import refusal_of
from practice.simulation.pupil import Move


class Player(Protocol):
    def moves(self, question: Question) -> Iterable[Move]: ...


@dataclass
class Record:
    learner: Learner = field(default_factory=Learner)
    # The tries at each question.
    played: list[list[Try]] = field(default_factory=list)


def play(player: Player, question: Question) -> list[Try]:
    """As on the site, neither a true step on the way nor the same answer again is a try."""
    tries: list[Try] = []
    for move in player.moves(question):
        entry = Entry(move.text, move.tapped)
        judgement = KINDS[question.kind].judge(question, entry) if move.text else None
        if (judgement and judgement.on_the_way) or any(one.answer == move.text for one in tries):
            continue
        action = Attempt.Action.CALCULATION if judgement else refusal_of(question)
        tries.append(
            as_try(question, action=action, hints=move.hints, answer=move.text, judgement=judgement)
        )
        if ends_question(tries[-1]):
            break
    return tries


def practise(
    players: Iterable[Player],
    *,
    puzzles: int,
    rng: random.Random,
    target: float = 0.75,
    operations: Operations = ALL,
) -> list[Record]:
    """They work side by side, and so teach the site how hard its questions are."""
    at_work = [(player, Record()) for player in players]
    shifts: defaultdict[str, float] = defaultdict(float)
    for player, record in at_work * puzzles:
        learner = record.learner
        question, difficulty = choose(
            learner, target=target, shifts=lambda _: shifts, rng=rng, operations=operations
        )
        record.played.append(tries := play(player, question))
        for one in tries:
            learner.note_try(one)
        flawless = is_flawless(tries)
        surprise = learner.note_result(question, difficulty, flawless=flawless, adaptive=True)
        shifts[name_of(question)] -= PACE * surprise
    return [record for _, record in at_work]
