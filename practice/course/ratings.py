"""Keeps ratings and difficulties in step with the attempts.

Answering never waits for this. A pupil's new attempts are read when "Practise" next chooses.
"""

import random
from collections import defaultdict
from dataclasses import asdict

from django.db import transaction
from django.db.models import F

from classrooms.models import Pupil
from games.arithmetic.calculation import NONE, Operations, read_operations
from practice.attempts.grading import FULL
from practice.attempts.tries import Try, ends_question
from practice.course.choice import choose
from practice.course.difficulty import PACE, first_guess, name_of
from practice.course.learner import Learner
from practice.course.plans import plan_of
from practice.exercises.question import Question
from practice.models import Attempt
from practice.models.course import Difficulty, Rating


def choose_for(
    *, pupil: Pupil, rng: random.Random, within: Operations = NONE
) -> tuple[Question, float]:
    plan = plan_of(pupil.classroom)
    return choose(
        update_rating(pupil=pupil),
        target=plan.target / 100,
        operations=within or read_operations(plan.operations),
        shifts=lambda asked: dict(Difficulty.objects.filter(pk__in=asked).values_list()),
        rng=rng,
    )


def update_rating(*, pupil: Pupil) -> Learner:
    rating, _ = Rating.objects.get_or_create(pupil=pupil)
    learner = Learner(**rating.learner)
    unread = pupil.attempts.filter(pk__gt=rating.read_to).select_related("puzzle")
    # Sorted here, or SQLite walks through everyone's attempts in the order of their ids.
    attempts = sorted(unread.order_by(), key=lambda attempt: attempt.pk)
    shifts: defaultdict[str, float] = defaultdict(float)
    for attempt in attempts:
        _read(attempt, learner, shifts)
    if attempts:
        with transaction.atomic():
            unchanged = Rating.objects.filter(pk=rating.pk, read_to=rating.read_to)
            if unchanged.update(learner=asdict(learner), read_to=attempts[-1].pk):
                _shift(shifts)
    return learner


def rebuild() -> int:
    """Works out every rating and difficulty afresh. Returns the number of pupils rated."""
    with transaction.atomic():
        pupils = list(Pupil.objects.filter(rating__isnull=False))
        Rating.objects.update(learner={}, read_to=0)
        Difficulty.objects.all().delete()
    for pupil in pupils:
        update_rating(pupil=pupil)
    return len(pupils)


def _read(attempt: Attempt, learner: Learner, shifts: defaultdict[str, float]) -> None:
    learner.note_try(Try(*(getattr(attempt, name) for name in Try._fields)))
    if not (ends_question(attempt) and attempt.puzzle):
        return
    question, dealt_as = attempt.puzzle.question, attempt.puzzle.difficulty
    surprise = learner.note_result(
        question,
        first_guess(question) if dealt_as is None else dealt_as,
        flawless=attempt.puzzle.points == FULL and not attempt.helped,
        adaptive=dealt_as is not None,
    )
    if dealt_as is not None:
        shifts[name_of(question)] -= PACE * surprise


def _shift(shifts: dict[str, float]) -> None:
    # In order, so that two transactions never wait for each other's rows.
    for name, shift in sorted(shifts.items()):
        Difficulty.objects.bulk_create([Difficulty(name)], ignore_conflicts=True)
        Difficulty.objects.filter(pk=name).update(shift=F("shift") + shift)
