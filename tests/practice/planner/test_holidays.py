import random
from datetime import timedelta

import pytest
from django.urls import reverse

from classrooms.enrolment import create_classroom
from classrooms.teachers import create_teacher
from practice.assignments.changing import change_dates
from practice.assignments.holidays import days_off
from practice.assignments.setting import Dates, repeat_weekly
from practice.models.planner import Holiday
from practice.planner.moving import remove_holiday
from practice.set_work.grades import columns_for
from tests.cast import PASSWORD, signed_in
from tests.practice.homework.test_weeks import grades, own_week
from tests.practice.homework.work import day, set_goal, worked
from tests.practice.planner.work import (
    all_dates,
    days_of,
    fill,
    holiday,
    mission,
    weeks_with_work,
)
from tests.practice.set_work.work import url


@pytest.fixture
def other_class(teacher):
    return create_classroom(teacher=teacher, name="4c", names=[])


def test_a_term_is_the_same_whether_holidays_come_before_or_after(classroom, other_class):
    fill(other_class)
    for each in (classroom, other_class):
        holiday(each, 21, 32)
        holiday(each, 49, 49)
    fill(classroom)
    assert weeks_with_work(classroom) == [0, 1, 2, *range(5, 14)]
    opens_and_due = [
        [(d.opens_on, d.due_on) for d in all_dates(c)] for c in (classroom, other_class)
    ]
    assert opens_and_due[0] == opens_and_due[1]
    assert (day(50), day(53)) in opens_and_due[0]


@pytest.mark.parametrize("seed", range(4))
def test_holidays_come_and_go_in_any_order_and_a_term_keeps_its_weeks(classroom, seed):
    rng = random.Random(seed)
    fill(classroom, start=7)
    firsts = rng.sample(range(7, 90), 5)
    entered = [holiday(classroom, first, first + rng.choice([0, 2, 4, 11])) for first in firsts]
    while entered:
        weeks = zip(range(12), days_off(classroom.pk).school_weeks(day(7)), strict=False)
        assert weeks_with_work(classroom) == [(monday - day(0)).days // 7 for _, monday in weeks]
        assert all(d.opens_on <= d.due_on <= d.closes_on for d in all_dates(classroom))
        remove_holiday(holiday=entered.pop(rng.randrange(len(entered))))
    assert weeks_with_work(classroom) == list(range(1, 13))


@pytest.mark.parametrize(
    ("off", "before", "after"),
    [
        ((7, 11), [8, 10], [15, 17]),
        ((7, 11), [14, 18], [14, 18]),
        ((7, 11), [0, 9, 10], [0, 14, 14]),
        ((7, 11), [2, 9, 20], [2, 14, 20]),
        ((7, 7), [7, 11], [8, 11]),
        ((7, 7), [7, 7], [8, 8]),
        ((11, 11), [7, 11, 12], [7, 14, 14]),
        ((0, 4), [0, 4], [0, 7]),
    ],
)
def test_single_work_moves_only_if_it_meets_the_holiday_and_moves_back(
    classroom, off, before, after
):
    work = mission(classroom, *before)
    entered = holiday(classroom, *off)
    assert days_of(work) == after
    remove_holiday(holiday=entered)
    assert days_of(work) == before


def test_dates_that_a_teacher_chose_knowing_the_holiday_stay(classroom):
    moved = mission(classroom, 7, 11)
    entered = holiday(classroom, 7, 11)
    meant = mission(classroom, 8, 10)
    holiday(classroom, 30, 30)
    change_dates(assignment=moved, dates=Dates(day(21), day(22)))
    assert days_of(meant) == [8, 10]
    remove_holiday(holiday=entered)
    assert (days_of(moved), days_of(meant)) == ([21, 22], [8, 10])


def test_a_holiday_that_is_over_moves_nothing(clock, classroom):
    fill(classroom)
    clock.shift(timedelta(days=40))
    before = all_dates(classroom)
    entered = holiday(classroom, 7, 18)
    assert all_dates(classroom) == before
    remove_holiday(holiday=entered)
    assert all_dates(classroom) == before


def test_weekly_work_skips_holidays_and_can_be_made_longer(classroom):
    entered, first = holiday(classroom, 7, 11), mission(classroom, 0, 4)
    repeat_weekly(assignment=first, weeks=2)
    assert weeks_with_work(classroom) == [0, 2, 3]
    remove_holiday(holiday=entered)
    assert weeks_with_work(classroom) == [0, 1, 2]
    for _twice in range(2):
        repeat_weekly(assignment=first, weeks=3)
    holiday(classroom, 14, 25)
    assert (weeks_with_work(classroom), classroom.assignments.count()) == ([0, 1, 4, 5], 4)


def test_a_term_that_starts_after_a_holiday_stays(classroom):
    fill(classroom, start=28)
    holiday(classroom, 14, 25)
    assert weeks_with_work(classroom)[0] == 4


@pytest.mark.parametrize("entered_on", [0, 9, 25])
def test_a_weekly_goal_pauses_in_the_holidays(clock, teacher, classroom, mia, entered_on):
    goal = set_goal(classroom, due=20)
    worked(mia, 0, 1, 2, 14, 15, 16)
    for today in (0, 9, 25):
        clock.move_to(goal.opens_at + timedelta(days=today))
        if today == entered_on:
            holiday(classroom, 7, 11)
        if today == 9:
            assert (own_week(mia) is None) == (entered_on <= 9)
    assert grades(goal, mia) == [100]
    page = signed_in(teacher).get(url("homework", classroom), {"week": day(7)})
    assert "this week does not count" in page.text


def test_a_goal_whose_last_week_is_a_holiday_can_be_finished(clock, classroom, mia):
    goal = set_goal(classroom, due=13)
    holiday(classroom, 7, 11)
    worked(mia, 0, 1, 2)
    clock.shift(timedelta(days=14))
    assert columns_for([mia], [goal])[0].finished == 1


def test_a_short_week_asks_for_no_more_days_than_it_has(classroom, mia):
    holiday(classroom, 3, 4)
    set_goal(classroom, days=7)
    assert own_week(mia).endswith(" ☆☆☆☆☆")


def test_a_goal_that_is_set_for_the_holidays_counts(clock, classroom, mia):
    holiday(classroom, 7, 11)
    goal = set_goal(classroom, opens=7, due=13)
    worked(mia, 8)
    clock.shift(timedelta(days=14))
    assert grades(goal, mia) == [33]


def test_the_schools_holiday_is_entered_once_and_only_an_administrator_removes_it(
    as_teacher, classroom, other_class
):
    work = [mission(each, 7) for each in (classroom, other_class)]
    head = signed_in(create_teacher(name="Head", password=PASSWORD, is_admin=True))
    page, sent = reverse("practice:school_holidays"), {"first": day(7), "last": day(11)}
    refused = as_teacher.post(url("holidays", classroom), sent | {"whose": "school"})
    assert refused.context["form"].errors
    assert "2 pieces of work" in head.post(page, sent | {"whose": "school"}, follow=True).text
    head.post(page, sent | {"whose": "school", "name": "Again"})
    removal = {"remove": Holiday.objects.get().uid}
    as_teacher.post(url("holidays", classroom), removal)
    assert list(map(days_of, work)) == [[14], [14]]
    head.post(page, removal)
    assert list(map(days_of, work)) == [[7], [7]]


@pytest.mark.parametrize(("whose", "elsewhere"), [("class", False), ("own", True)])
def test_a_teachers_holiday_is_for_one_class_or_all_of_theirs(
    as_teacher, classroom, other_class, whose, elsewhere
):
    as_teacher.post(url("holidays", classroom), {"first": day(7), "whose": whose})
    assert day(7) in days_off(classroom.pk)
    assert (day(7) in days_off(other_class.pk)) == elsewhere


@pytest.mark.parametrize(
    ("first", "last", "message"),
    [(7, 6, "before the first day"), (7, 372, "at most 16 weeks"), (-900, -899, "two years")],
)
def test_a_slip_of_the_pen_is_refused(as_teacher, classroom, first, last, message):
    sent = {"first": day(first), "last": day(last), "whose": "class"}
    assert message in as_teacher.post(url("holidays", classroom), sent).text
    assert not Holiday.objects.exists()
