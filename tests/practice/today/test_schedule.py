import random
from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.arithmetic.calculation import ALL
from practice.course.missions import MISSIONS
from practice.course.order import WAY_ROUND_AFTER
from practice.course.progress import route_from
from practice.exercises.catalogue import KINDS
from practice.models import Run
from practice.models.course import CoursePlan
from practice.today.planner import REST, RESTS_AFTER, mission_for_today
from practice.today.schedule import MOST_ASKED, Schedule, question_about

MONDAY = date(2030, 9, 2)
NOW = timezone.now()


def route(goes=None, placed=()):
    credits = {key: {"placed": NOW} for key in placed}
    return route_from(CoursePlan(), goes or {}, credits, lambda: None)


def days_asked(wrong_on=()):
    schedule, asked = Schedule(), []
    schedule.note("7*8", right=False, day=MONDAY)
    for number in range(1, 110):
        day = MONDAY + timedelta(days=number)
        if schedule.due([], ALL, day):
            asked.append(number)
            schedule.note("7*8", right=number not in wrong_on, day=day)
    return asked


def test_a_fact_comes_back_after_days_then_weeks_and_sooner_after_a_miss():
    *soon, weeks, months = days_asked(wrong_on=[1])
    assert soon == [1, 2, 5, 13]
    assert weeks >= 13 + 21
    assert months >= weeks + 60
    assert days_asked(wrong_on=[1, 13])[:6] == [1, 2, 5, 13, 14, 17]


def test_one_slip_that_is_right_the_next_day_waits_for_weeks():
    first, second, *_ = days_asked()
    assert first == 1
    assert second >= 22


def test_cramming_does_not_put_a_fact_off():
    schedule = Schedule()
    for mark in ("7*8!", "7*8=", "7*8=", "7*8="):
        schedule.note_facts([mark], MONDAY)
    assert schedule.due([], ALL, MONDAY + timedelta(days=1)) == ["7*8"]


def test_a_long_holiday_leaves_one_short_review_with_the_least_sure_first():
    schedule = Schedule()
    schedule.note_facts([f"{n}*12=" for n in range(2, 12)] + ["6*8!"], NOW.date())
    due = schedule.due(route(placed=MISSIONS), ALL, NOW.date() + timedelta(days=60))
    assert (len(due), due[0]) == (MOST_ASKED, "6*8")
    assert "bonds" not in schedule.entries


@pytest.mark.parametrize("key", [key for key, each in MISSIONS.items() if not each.is_game])
def test_every_skill_comes_back_as_a_question_that_cannot_be_copied(key):
    for seed in range(10):
        question = question_about(key, random.Random(seed))
        assert not KINDS[question.kind].is_roll or question.fewest > 2


def test_a_mission_that_keeps_failing_rests_and_comes_back():
    failed = [Run(pk, mission="bonds", goal=6, finished_at=NOW) for pk in range(RESTS_AFTER)]
    others = [key for key in MISSIONS if key != "bonds"]
    tired = route({"bonds": failed}, placed=others)
    assert mission_for_today(tired, NOW + timedelta(days=1)) is None
    assert mission_for_today(tired, NOW + REST).mission.key == "bonds"


def test_the_game_holds_nobody_up():
    assert mission_for_today(route(placed=set(MISSIONS) - {"game"}), NOW) is None


def test_there_is_a_way_round_a_mission_that_will_not_open_but_only_one_step():
    def is_open(key, *failed, goes=WAY_ROUND_AFTER):
        tried = {each: [Run(1, mission=each, goal=6, finished_at=NOW)] * goes for each in failed}
        placed = [key for key, mission in MISSIONS.items() if mission.wing < 4]
        return route(tried, placed)[MISSIONS[key].number - 1].open

    assert not is_open("two-digit-factors", "times-10-100", goes=WAY_ROUND_AFTER - 1)
    assert is_open("two-digit-factors", "times-10-100")
    assert not is_open("codes-to-1000", "times-10-100", "two-digit-factors")
