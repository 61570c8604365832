"""What happened in a class stays in its records, and what a pupil does later stays out of them."""

import re
from datetime import datetime, time, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
import time_machine
from django.apps import apps
from django.db import connection
from django.utils import timezone

from classrooms.enrolment import add_pupils, move_pupils
from classrooms.groups import put_in_group
from classrooms.models import Classroom, Stay
from classrooms.names import Name
from classrooms.stays import roll_of
from practice.assignments.setting import Dates, set_work
from practice.assignments.tasks import CheckTask
from practice.course.missions import MISSIONS
from practice.models.course import MissionCredit
from practice.set_work.grades import columns_for
from school.privacy.erasure import erase_pupils
from tests.cast import signed_in
from tests.practice.homework.work import MONDAY, set_goal, worked
from tests.practice.reports import work
from tests.practice.reports.test_gradebook import sheet
from tests.practice.reports.work import a_drill, does, solves
from tests.practice.set_work.work import a_mission, day, url

FILES = [
    ("gradebook", {}),
    ("operations", {}),
    ("operations", {"period": "all"}),
    ("operations", {"period": "today", "work": "drills"}),
    ("over_time", {}),
    ("over_time", {"show": "objectives"}),
    ("over_time", {"show": "time"}),
]
PAGES = ["overview", "operations", "facts", "over_time", "gradebook", "homework", "work"]


@pytest.fixture(autouse=True)
def clock():
    start = timezone.make_aware(datetime.combine(MONDAY, time(9)))
    with time_machine.travel(start, tick=False) as clock:
        yield clock


def move(pupil, to, clock):
    clock.shift(timedelta(minutes=5))
    move_pupils(pupils=[pupil], to=to)
    pupil.refresh_from_db()
    clock.shift(timedelta(minutes=5))


def lines(client, name, classroom, query):
    return sorted(client.get(url(name, classroom), {"download": "csv", **query}).text.splitlines())


def test_a_move_and_the_work_after_it_change_no_record(
    teacher, classroom, other_classroom, mia, ben, clock
):
    owls = put_in_group(classroom=classroom, name="Owls", pupils=[mia, ben])
    drill = a_drill(classroom)
    a_mission(classroom, "add")
    a_mission(classroom, "divide")
    set_work(classroom=classroom, task=CheckTask("course"))
    set_goal(classroom)
    solves(mia, drill)
    solves(ben, drill, puzzles=1)
    work.goes_at(mia, "add")
    worked(mia, 0, 1)
    does(mia, *[work.RECALLS_7_BY_8] * 5, work.MISSES_7_BY_8)
    clock.shift(timedelta(days=9))
    does(mia, *[work.RECALLS_6_BY_9] * 3)
    does(ben, work.ADDS)
    work.checked(ben, 30)
    work.checked(mia, 20, days_ago=20)
    client = signed_in(teacher)

    def records():
        files = [*FILES, ("operations", {"group": owls.uid}), ("operations", {"drill": drill.uid})]
        weeks = (client.get(url("homework", classroom), {"week": day(n)}) for n in (-9, -2))
        rows = [row for week in weeks for row in week.context["calendar"].sheets[0].rows]
        return [
            *(lines(client, name, classroom, query) for name, query in files),
            sorted((row.pupil.name, list(row.calendar)) for row in rows),
            client.get(url("facts", classroom)).context["map"],
            client.get(url("overview", classroom)).context["total"],
        ]

    before = records()
    assert "Mia,Koch,67,,,Mastered,100" in before[0]
    move(mia, other_classroom, clock)
    does(mia, *[work.DIVIDES, work.MISSES_7_BY_8] * 6)
    work.goes_at(mia, "divide")
    work.checked(mia, 60)
    worked(mia, 9)
    for key in MISSIONS:
        MissionCredit.objects.create(pupil=mia, mission=key, how="placed", given_at=timezone.now())
    assert records() == before
    for page in [*(url(name, classroom) for name in PAGES), url("drill", drill)]:
        assert str(mia.uid) not in client.get(page).text
    assert "left on 10 March" in client.get(url("drill", drill)).text
    assert client.get(url("pupil_report", mia)).status_code == 404

    erase_pupils(pupils=[mia])
    assert "Mia" not in str(records())


def test_whoever_has_left_is_in_no_later_period_or_work(
    teacher, classroom, other_classroom, mia, ben, clock
):
    a_drill(classroom, due_on=day(2))
    does(mia, work.ADDS)
    move(mia, other_classroom, clock)
    clock.shift(timedelta(days=3))
    a_drill(classroom, title="Later")
    does(ben, work.ADDS)
    client = signed_in(teacher)
    assert "Mia" not in sheet(client, "operations", classroom, "csv", period="today")
    assert "Mia" not in sheet(client, "gradebook", classroom, "csv", period="today")
    over_time = lines(client, "over_time", classroom, {"show": "time"})
    assert [sum(row.startswith(name) for row in over_time) for name in ("Mia", "Ben")] == [1, 4]
    first, later = columns_for(roll_of(classroom), list(classroom.assignments.order_by("pk")))
    assert (first.assigned, later.assigned) == (4, 3)
    assert [grade.late for grade in first.grades] == [True, True, True, False]


def test_a_pupil_who_comes_back_is_as_late_as_before(classroom, other_classroom, mia, clock):
    before = a_drill(classroom, due_on=day(1)).assignment
    clock.shift(timedelta(days=2))
    move(mia, other_classroom, clock)
    meanwhile = a_drill(classroom, due_on=day(1)).assignment
    clock.shift(timedelta(days=2))
    move(mia, classroom, clock)
    assert [one.left_at for one in roll_of(classroom)] == [None] * 4
    assert [c.grades[0].late for c in columns_for([mia], [before, meanwhile])] == [True, False]


def test_a_newcomer_does_not_change_work_that_was_over(classroom, linh, clock):
    mission = a_mission(classroom, "add", dates=Dates(due_on=day(1)))
    work.goes_at(linh, "add")
    clock.shift(timedelta(days=2))
    move(linh, classroom, clock)
    add_pupils(classroom=classroom, names=[Name("Ada")])
    [column] = columns_for(roll_of(classroom), [mission])
    assert (column.finished, column.assigned) == (0, 4)


def test_a_new_years_work_is_not_credited_to_last_years(classroom, mia, clock):
    a_mission(classroom, "add", dates=Dates(due_on=day(5)))
    set_work(classroom=classroom, task=CheckTask("course"))
    clock.shift(timedelta(days=1))
    Classroom.objects.update(year_began_at=timezone.now())
    clock.shift(timedelta(days=9))
    work.goes_at(mia, "add")
    work.checked(mia, 40)
    classroom.refresh_from_db()
    grades = [column.grades[0] for column in columns_for([mia], list(classroom.assignments.all()))]
    assert [(grade.begun, grade.late) for grade in grades] == [(False, False)] * 2


def test_a_namesake_who_has_left_is_told_apart(classroom, other_classroom, mia, clock):
    add_pupils(classroom=classroom, names=[Name("Mia", "Roth")])
    move(mia, other_classroom, clock)
    assert [p.name for p in roll_of(classroom) if re.match("Mia", p.name)] == ["Mia", "Mia Koch"]


def test_an_upgrade_finds_the_moves_that_were_made_before_it(
    as_teacher, classroom, other_classroom, mia, clock
):
    solves(mia, a_drill(classroom))
    move(mia, other_classroom, clock)
    does(mia, work.ADDS)
    Stay.objects.all().delete()
    migration = import_module("practice.migrations.0011_earlier_moves")
    migration.note_earlier_moves(apps, SimpleNamespace(connection=connection))
    assert sheet(as_teacher, "gradebook", classroom, "csv")["Mia"] == ["Koch", "100"]
    assert sheet(as_teacher, "operations", classroom, "csv")["Mia"][1] == "2"
