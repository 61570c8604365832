"""Fills an empty database with a made-up school, and says who is in it."""

import secrets
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from bench.load.baseline import Row
from bench.load.history import copy_run
from classrooms.enrolment import create_classroom
from classrooms.models import Pupil, SignIn
from classrooms.names import Name
from classrooms.teachers import create_teacher
from classrooms.text import fingerprint
from games.arithmetic.calculation import ALL, NONE
from games.arithmetic.printer import show
from games.arithmetic.puzzles import Kind, Recipe
from games.arithmetic.solver import solve
from games.pad import Entry
from practice.drills.assigning import set_drill
from practice.drills.starting import start_drill
from practice.exercises.mixes import Mix, deal_kept
from practice.models import Drill, Puzzle, Run
from practice.runs.answers import submit_answer
from practice.runs.starting import start
from tests.cast import PASSWORD
from tests.tables import seated

# Three dice, two steps, all four operations: the drill that the first release was measured with.
TWO_STEPS = Mix.cracking(Recipe(ALL, NONE, 3, 9, 1, 30, frozenset({Kind.CRACK}), least_dice=3))
LENGTH = 10
SEATS = 3


def seed(*, classes: int, size: int, attempts: int, dealt: bool) -> dict[str, Any]:
    """30% of each class sit at tables. With `dealt`, all are signed in and have a drill open."""
    call_command("migrate", verbosity=0)
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    with transaction.atomic():
        school = [_classroom(number, size, dealt) for number in range(classes)]
    if attempts:
        first = Pupil.objects.earliest("id")
        past = Run(pupil=first, preset="mixed", graded=False, hints=True, length=8)
        run = start(past, lambda: deal_kept(TWO_STEPS, past.length), None)
        for puzzle in run.puzzles.all():
            submit_answer(puzzle=puzzle, entry=Entry(_way(puzzle)))
        copy_run(run, attempts=attempts)
    if dealt:
        with transaction.atomic():
            for pupil in (pupil for classroom in school for pupil in classroom["pupils"]):
                pupil |= _deal(Pupil.objects.get(uid=pupil["id"]))
    session = SessionStore()
    session["visitor"] = 1
    session.create()
    return {"classes": school, "session": session.session_key}


def _classroom(number: int, size: int, dealt: bool) -> dict[str, Any]:
    teacher = create_teacher(name=f"Teacher {number}", password=PASSWORD)
    names = [Name(f"Pupil {place}") for place in range(size)]
    classroom = create_classroom(teacher=teacher, name=f"Class {number}", names=names)
    # The first drill's length varies, so that drills end all the time, as in a real school.
    drills = [
        str(set_drill(classroom=classroom, title="Drill", mix=TWO_STEPS, length=length).uid)
        for length in ([LENGTH] if dealt else [number % LENGTH + 1, LENGTH])
    ]
    pupils = list(classroom.pupils.order_by("id"))
    tables = {}
    for first in range(0, size * 3 // 10 - SEATS + 1, SEATS):
        players = pupils[first : first + SEATS]
        tables |= dict.fromkeys(players, str(seated(*players).uid))
    return {
        "id": str(classroom.uid),
        "teacher": {"name": teacher.name, "password": PASSWORD},
        "pupils": [
            {
                "id": str(p.uid),
                "code": classroom.code,
                "secret": p.pictures,
                "table": tables.get(p),
                "drills": drills,
            }
            for p in pupils
        ],
    }


def _deal(pupil: Pupil) -> dict[str, Any]:
    token = secrets.token_urlsafe(32)
    later = timezone.now() + timedelta(hours=2)
    SignIn.objects.create(pupil=pupil, tablet=fingerprint(token), expires_at=later)
    run = start_drill(pupil=pupil, drill=Drill.objects.get(classroom=pupil.classroom_id))
    puzzles = [
        {"id": str(puzzle.uid), "right": _way(puzzle), "wrong": "{} + {} = 99".format(*puzzle.dice)}
        for puzzle in run.puzzles.all()
    ]
    return {"tablet": token, "puzzles": puzzles}


def _way(puzzle: Puzzle) -> str:
    return show(solve(puzzle.dice, puzzle.code, operations=puzzle.question.operations).calculation)
