"""Makes a small backup of a made-up school: python -m tests.school.made_up_backup FILE

Each release that changes the schema or the format adds one to tests/school/backups/. The older
ones stay as they are, since they show that this release can open them.
"""

import os
import sys
from pathlib import Path
from uuid import UUID, uuid4

import django

from practice.exercises.mixes import Mix

TEACHER = "Ms Lang (made up)"
CARD = UUID("5eed0000-0000-4000-8000-000000000001")


def fill():
    """Mia skips one puzzle, cracks two, has two tickets, and is next in a game."""
    from classrooms.enrolment import create_classroom
    from classrooms.names import Name
    from classrooms.teachers import create_teacher
    from games.arithmetic.printer import show
    from games.arithmetic.solver import solve
    from games.pad import Entry
    from games.tables.catalogue import turn_at
    from practice.drills.assigning import set_drill
    from practice.drills.starting import start_drill
    from practice.play.moves import skip_turn
    from practice.rewards.ledger import grant_tickets
    from practice.runs import answers
    from tests.cast import PASSWORD
    from tests.practice.known_puzzle import rolls_in
    from tests.tables import seated

    teacher = create_teacher(name=TEACHER, password=PASSWORD, is_admin=True)
    names = [Name("Mia", "Koch"), Name("Zoé", "李")]
    classroom = create_classroom(teacher=teacher, name="3b (made up)", names=names)
    classroom.pupils.filter(first_name="Mia").update(card=CARD)
    mia, zoe = classroom.pupils.order_by("first_name")
    recipe = rolls_in("plus-minus")
    drill = set_drill(
        classroom=classroom, title="Plus and minus", mix=Mix.cracking(recipe), length=3
    )
    first, *others = start_drill(pupil=mia, drill=drill).puzzles.all()
    answers.give_up(puzzle=first)
    for puzzle in others:
        way = solve(puzzle.dice, puzzle.code, operations=puzzle.question.operations)
        answers.submit_answer(puzzle=puzzle, entry=Entry(show(way.calculation)))
    grant_tickets(pupils=[mia], count=2, occasion=uuid4())
    table = seated(zoe, mia)
    skip_turn(table=table, version=table.version)
    # The starter is drawn by lot.
    if turn_at(table) == 0:
        skip_turn(table=table, version=table.version)


def make(path):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    fill()
    call_command("backup", path)


if __name__ == "__main__":
    make(Path(sys.argv[1]))
