from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classrooms.models import Classroom, Pupil
from practice.checks.sitting import start_check
from practice.models import Drill
from practice.models.assignments import State
from practice.planner import filling
from practice.planner.filling import take_back
from practice.set_work.grades import page_of
from tests.cast import signed_in
from tests.practice.homework.work import day, set_goal
from tests.practice.planner.work import fill, holiday, mission, weeks_with_work
from tests.practice.set_work.work import subjects, url


def test_one_form_asks_for_the_level_and_fills_the_term_once(as_teacher, teacher, classroom, mia):
    page = url("work", classroom)
    assert "year_level" in as_teacher.post(page, {"monday": day(0)}).context["form"].errors
    shown = as_teacher.post(page, {"monday": day(0), "year_level": 1}, follow=True).text
    assert url("lesson_plan", classroom, "bonds") in shown
    assert "Fill in the term" not in shown
    count = classroom.assignments.count()
    again = signed_in(teacher).post(page, {"monday": day(7), "year_level": 2}, follow=True)
    assert "has its term already" in again.text
    assert (classroom.assignments.count(), Classroom.objects.get().year_level) == (count, 1)
    assert weeks_with_work(classroom) == list(range(12))
    first, *_, last = classroom.assignments.order_by("pk")
    assert (first.kind, last.kind, subjects(mia)) == ("check", "check", ["course"])


def test_a_week_that_has_gone_by_is_refused(clock, teacher, classroom):
    clock.shift(timedelta(days=3))
    sent = {"monday": day(0), "year_level": 1}
    assert "Choose another" in signed_in(teacher).post(url("work", classroom), sent).text
    assert not classroom.assignments.exists()


def test_drills_are_certified_outside_the_transaction(classroom, monkeypatch):
    depths, real = set(), filling.kept_pools

    def watched(mix):
        depths.add(len(connection.atomic_blocks))
        return real(mix)

    monkeypatch.setattr(filling, "kept_pools", watched)
    classroom.language = "de"
    fill(classroom, level=6)
    assert depths == {len(connection.atomic_blocks)}
    assert {drill.title for drill in Drill.objects.filter(own_facts=True)} == {
        "Eigene Fehleraufgaben"
    }


def test_a_term_taken_back_at_once_leaves_nothing(as_teacher, classroom):
    own = mission(classroom, 14)
    old = fill(classroom)
    as_teacher.post(url("take_back_term", classroom), {"term": old.uid})
    assert (list(classroom.assignments.all()), Drill.objects.count()) == ([own], 0)
    new = fill(classroom, start=7)
    signed_in(classroom.teachers.get()).post(url("take_back_term", classroom), {"term": old.uid})
    assert filling.current_term(classroom) == new


@pytest.mark.parametrize("days", [0, 1])
def test_work_that_pupils_have_met_is_only_withdrawn(clock, classroom, mia, days):
    term = fill(classroom)
    if not days:
        start_check(pupil=mia, kind="course")
    clock.shift(timedelta(days=days))
    take_back(term=term)
    assert [work.state for work in classroom.assignments.all()] == [State.WITHDRAWN]


def test_teach_now_links_to_this_weeks_lesson_plan(clock, teacher, classroom):
    fill(classroom)
    assert "Lesson plan" not in signed_in(teacher).get(url("lesson", classroom)).text
    clock.shift(timedelta(days=15))
    page = signed_in(teacher).get(url("lesson", classroom)).text
    assert url("lesson_plan", classroom, "bonds") in page


def test_a_weeks_link_opens_the_form_on_that_week(as_teacher, classroom):
    link = f"{url('new_drill', classroom)}?opens={day(14)}"
    assert link in as_teacher.get(url("work", classroom)).text
    assert as_teacher.get(link).context["form"]["opens_on"].value() == day(14)


def test_a_long_holiday_is_one_row(as_teacher, classroom):
    holiday(classroom, 7, 25)
    mission(classroom, 28)
    rows = as_teacher.get(url("work", classroom)).context["plan"].rows
    assert [(row.first, row.is_off) for row in rows] == [(day(n), n == 7) for n in (0, 7, 28)]


def test_all_work_can_be_reached_and_a_running_goal_stays_in_sight(clock, teacher, classroom):
    goal, work = set_goal(classroom), [mission(classroom, n) for n in (0, 200, 400, 900)]
    clock.shift(timedelta(days=400))
    client, page = signed_in(teacher), url("work", classroom)
    now = client.get(page, {"from": "9999-12-31"})
    assert goal in [item.column.task for item in now.context["plan"].rows[0].items]
    assert page_of(work[2]) in now.text
    assert page_of(work[3]) in client.get(page, {"from": now.context["plan"].later}).text
    for each in (work[1], work[0]):
        now = client.get(page, {"from": now.context["plan"].earlier})
        assert page_of(each) in now.text
    assert now.context["plan"].earlier is None


@pytest.mark.parametrize("page", ["work", "holidays", "lesson"])
def test_more_pupils_work_and_holidays_take_no_more_queries(clock, teacher, classroom, page):
    def queries():
        client = signed_in(teacher)
        client.get(url(page, classroom))
        with CaptureQueriesContext(connection) as made:
            assert client.get(url(page, classroom)).status_code == 200
        return len(made)

    fill(classroom)
    clock.shift(timedelta(days=35))
    few = queries()
    for number in range(10):
        Pupil.objects.create(classroom=classroom, name=f"N{number}", first_name="N")
        mission(classroom, 35 + number)
        holiday(classroom, 60 + number, 60 + number)
    assert queries() == few
