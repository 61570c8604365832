"""Times the class reports with a year of work and with a tenth of it: python -m bench.reports

--attempts and --rounds make a quicker, rougher run.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cache
from itertools import cycle, islice
from statistics import median
from uuid import uuid4

import django

PUPILS = 30
ATTEMPTS = 100_000
SCHOOL_DAYS = 190
TERM = 60
DISTINCT_ROLLS = 4000
ROUNDS = 15
LIMIT = 2
PAGES = [
    ("overview", ""),
    ("overview", "period=all"),
    ("operations", "period=all"),
    ("facts", "period=all"),
    ("over_time", ""),
    ("over_time", "show=objectives"),
    ("over_time", "show=time"),
    ("gradebook", ""),
    ("work", ""),
    ("homework", ""),
    ("class_checks", ""),
    ("all_classes", "period=year"),
    ("operations", f"first={date.today() - timedelta(200)}&last={date.today() - timedelta(3)}"),  # noqa: DTZ011
]


@cache
def simulated_rolls() -> list:
    """Simulated answers to the presets' puzzles, as the real checker judged them."""
    from practice.drills.presets import PRESETS
    from practice.exercises.mixes import deal_kept
    from practice.simulation.lesson import play
    from practice.simulation.pupil import SimulatedPupil

    rng = random.Random(1)
    mixes = cycle(preset.mix for preset in PRESETS.values())
    dealt = (question for mix in mixes for question in deal_kept(mix, 10, rng))
    return [play(SimulatedPupil(rng.random(), rng), q) for q in islice(dealt, DISTINCT_ROLLS)]


def make_class(teacher, attempts: int, days: Sequence[date]):
    """Everyone has finished a drill a week, a go at a mission every other day, a few checks.

    They have a weekly goal each term, and two of them move on in the last week.
    """
    from classrooms.enrolment import create_classroom, move_pupils
    from classrooms.models import Stay
    from classrooms.names import Name
    from practice.assignments.setting import Dates, set_work
    from practice.assignments.tasks import MinutesTask
    from practice.attempts.reading import midnight
    from practice.attempts.tallying import tally_new_attempts
    from practice.course.missions import MISSIONS
    from practice.drills.assigning import set_drill
    from practice.drills.presets import PRESETS
    from practice.models import Attempt, Run
    from practice.models.checks import Check
    from practice.reports.growth import SCALES

    rng = random.Random(attempts)
    names = [Name(f"Made up {number}") for number in range(PUPILS)]
    classroom = create_classroom(teacher=teacher, name=str(attempts), names=names)
    pupils = list(classroom.pupils.all())
    for end in range(len(days), 0, -TERM):
        term = days[max(end - TERM, 0) : end]
        dates = Dates(due_on=term[-1])
        set_work(classroom=classroom, task=MinutesTask(10, 3), dates=dates, now=midnight(term[0]))
    for number, day in enumerate(days):
        now, rows = midnight(day) + timedelta(hours=9), []
        while len(rows) < attempts / len(days):
            tries, pupil, roll = (
                rng.choice(simulated_rolls()),
                rng.choice(pupils),
                uuid4(),
            )
            shared = {"pupil": pupil, "roll": roll}
            shared |= {"created_at": now, "source": rng.choice(Attempt.Source.values)}
            rows += [
                Attempt(**shared, **one._asdict(), opens_roll=one is tries[0]) for one in tries
            ]
        Attempt.objects.bulk_create(rows)
        if number % 2 == 0:
            # Two goes fail, and the third masters it.
            key, right = list(MISSIONS)[number // 6], 7 if number % 6 == 4 else 3
            go = {"mission": key, "graded": False, "hints": True, "goal": 6, "length": 8, "done": 8}
            Run.objects.bulk_create(
                Run(pupil=p, flawless=right, active=600, finished_at=now, **go) for p in pupils
            )
        if number % 60 in (0, 15):
            found = {"kind": "course", "levels": dict.fromkeys(SCALES, (30 + number / 9, 4))}
            Check.objects.bulk_create(Check(pupil=p, finished_at=now, **found) for p in pupils)
        if number % 5 == 0:
            drill = set_drill(
                classroom=classroom, title="Weekly", mix=PRESETS["times"].mix, now=now
            )
            done = {"drill": drill, "graded": True, "hints": True, "length": 10, "done": 10}
            Run.objects.bulk_create(
                Run(pupil=p, points=80, finished_at=now, **done) for p in pupils
            )
    for pupil in pupils:
        tally_new_attempts([pupil.pk])
    move_pupils(pupils=pupils[:2], to=create_classroom(teacher=teacher, name="Next door"))
    Stay.objects.filter(classroom=classroom).update(
        left_at=midnight(days[-3]) + timedelta(hours=12)
    )
    return classroom


def measure(attempts: int, rounds: int) -> int:
    from django.core.management import call_command
    from django.test import Client
    from django.urls import reverse
    from django.utils import timezone

    from classrooms.teachers import change_duties, create_teacher

    call_command("migrate", verbosity=0)
    call_command("collectstatic", verbosity=0, interactive=False)
    teacher = create_teacher(name="Made up", password=uuid4().hex)
    change_duties(teacher=teacher, is_lead=True)
    earlier = (timezone.localdate() - timedelta(days) for days in range(1, 2 * SCHOOL_DAYS))
    days = sorted(islice((day for day in earlier if day.weekday() < 5), SCHOOL_DAYS))
    tenth = make_class(teacher, attempts // 10, days[-SCHOOL_DAYS // 10 :])
    year = make_class(teacher, attempts, days)
    client = Client()
    client.force_login(teacher)

    def milliseconds(name: str, query: str, classroom) -> float:
        # The table of all classes shows those in use, so the other is archived meanwhile.
        other = type(classroom).objects.exclude(pk=classroom.pk)
        other.update(archived_at=timezone.now())
        type(classroom).objects.filter(pk=classroom.pk).update(archived_at=None)
        url = reverse(f"practice:{name}", args=[] if name == "all_classes" else [classroom.uid])
        started = time.process_time()
        response = client.get(f"{url}?{query}")
        if response.status_code != 200:
            sys.exit(f"{name} answered {response.status_code}")
        return 1000 * (time.process_time() - started)

    print(f"CPU time, median of {rounds}\n{'':46} a tenth    a year  ratio")
    ratios = []
    for name, query in PAGES:
        pairs = [[milliseconds(name, query, each) for each in (tenth, year)] for _ in range(rounds)]
        small, large = map(median, zip(*pairs, strict=True))
        ratios.append(large / small)
        print(f"{name + ' ' + query:46} {small:4.0f} ms   {large:4.0f} ms   {ratios[-1]:.2f}")
    print(f"Target: at most {LIMIT}.", "It holds." if max(ratios) <= LIMIT else "It is missed.")
    return int(max(ratios) > LIMIT)


@contextmanager
def empty_site() -> Iterator[None]:
    """Django on SQLite, in a data folder that is thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"DJANGO_SETTINGS_MODULE": "school.settings", "SECRETCODE_DATA": folder}
        django.setup()
        yield


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attempts", type=int, default=ATTEMPTS)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    options = parser.parse_args()
    with empty_site():
        return measure(options.attempts, options.rounds)


if __name__ == "__main__":
    sys.exit(main())
