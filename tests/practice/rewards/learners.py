"""Simulated pupils who work through the real drill code, each in their own way."""

import random
from datetime import timedelta

from django.utils import timezone

from games.arithmetic.calculation import steps_of
from games.hint_fetching import Rung
from games.hint_ladder import WantedRung
from games.pad import Entry
from practice.course.practise import current_puzzle
from practice.exercises.catalogue import KINDS
from practice.models import Run
from practice.runs.answers import give_up, submit_answer
from practice.runs.hints import take_hint
from practice.simulation.answers import right_answer, tapped
from practice.simulation.copier import Copier, Trick


class Learner:
    """Solves every puzzle at once."""

    def __init__(self, pupil, seed=1):
        self.pupil, self.rng, self.now = pupil, random.Random(seed), timezone.now()

    def work(self, run, puzzles=None):
        Run.objects.filter(pk=run.pk, done=0).update(started_at=self.now)
        run.refresh_from_db()
        for _ in range(puzzles or run.length - run.done):
            self.puzzle = current_puzzle(run)
            if self.puzzle is None:
                break
            self.tackle()
            if not self.puzzle.outcome:
                give_up(puzzle=self.puzzle, now=self.now)
        run.refresh_from_db()
        return run

    def tackle(self):
        self.think(0, 1)
        self.solve()

    def sleep(self, days=1):
        self.now += timedelta(days=days)

    def think(self, least, most):
        self.now += timedelta(seconds=self.rng.uniform(least, most))

    def answer(self, text):
        submit_answer(puzzle=self.puzzle, entry=Entry(text), now=self.now)

    def solve(self):
        if text := right_answer(self.puzzle.question):
            self.answer(text)

    def slip(self):
        question = self.puzzle.question
        if KINDS[question.kind].is_roll:
            self.answer(tapped(steps_of(KINDS[question.kind].solution(question))) + "7")
        else:
            self.answer(right_answer(question) + "7")

    def guess(self):
        """Some of the dice, in any order, with any signs that the drill allows."""
        dice = self.puzzle.dice
        first, *others = self.rng.sample(dice, self.rng.randint(2, min(len(dice), 3)))
        signs = self.puzzle.operations
        self.answer(f"{first}" + "".join(f"{self.rng.choice(signs)}{die}" for die in others))

    def hint(self, up_to):
        for rung in range(self.puzzle.hints + 1, up_to + 1):
            take_hint(puzzle=self.puzzle, asked=WantedRung(rung))


class Strong(Learner):
    def tackle(self):
        self.think(2, 10)
        if self.rng.random() < 0.05:
            self.guess()
            self.think(2, 10)
        self.solve()


class Weak(Learner):
    """Is often wrong, needs hints, and gives up on some puzzles, but thinks first."""

    def tackle(self):
        for rung in (Rung.THINK, Rung.POINT, Rung.FIRST_STEP):
            self.think(4, 40)
            if self.rng.random() < 0.35:
                return self.solve()
            self.guess()
            self.hint(rung)
        if self.rng.random() < 0.5:
            self.hint(Rung.WHOLE_WAY)
            self.solve()


class Guesser(Learner):
    def tackle(self):
        self.think(2, 6)  # the last puzzle's review, and a glance at this one
        if self.puzzle.kind == "decide" and self.rng.random() < 0.5:
            return
        for _ in range(8):
            self.think(1, 4.5)
            self.guess()


class Hasty(Learner):
    """Cracks the code after two wrong tries in a hurry."""

    def tackle(self):
        for wrong in (777, 778):
            self.answer("{}+{}={}".format(*self.puzzle.dice[:2], wrong))
        self.solve()


class HintClicker(Learner):
    """Clicks as far as the first step or the whole way, and copies it, quickly or slowly."""

    def tackle(self):
        self.hint(self.rng.choice([Rung.FIRST_STEP, Rung.WHOLE_WAY]))
        if self.puzzle.hints < Rung.FIRST_STEP:
            # This ladder has no step to give before the whole way.
            self.hint(Rung.WHOLE_WAY)
        self.think(3, 40)
        self.solve()


class Quitter(Learner):
    """Types one thing for show, and gives up."""

    def tackle(self):
        self.think(6, 10)
        self.answer("+".join(["1"] * 9))


class OneSlip(Learner):
    """Thinks, gets a result wrong and mends it at once. That stays below three stars."""

    def tackle(self):
        self.think(6, 9)
        self.slip()
        self.think(1, 2)
        self.solve()


class Copying(Learner):
    """Copies numbers and tries signs at a child's pace, until the answer happens to be right."""

    def tackle(self):
        for move in Copier(Trick.SHREWD, self.rng).moves(self.puzzle.question):
            self.think(2, 4.5)
            self.answer(move.text)
