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
from practice.today.planner import mission_for_today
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


def test_many_missed_facts_come_back_a_few_at_a_time_the_smallest_first():
    schedule = Schedule()
    schedule.note_facts(["11*12!", "7*8!", "3*4!", "9*12!"], MONDAY)
    assert schedule.due([], ALL, MONDAY + timedelta(days=1)) == ["3*4", "7*8"]


def goes(lamps, count=1):
    done = min(lamps + 3, 8)
    return [Run(1, mission="any", goal=6, flawless=lamps, done=done, finished_at=NOW)] * count


def offered(route, days, **more):
    stop = mission_for_today(route, NOW + timedelta(days=days), **more)
    return stop and stop.mission.key


@pytest.mark.parametrize(("lamps", "failed", "rest"), [(0, 7, 42), (2, 7, 5), (4, 7, 1), (0, 3, 3)])
def test_a_mission_rests_the_longer_the_worse_it_went_but_not_while_in_the_way(lamps, failed, rest):
    tired = route({"bonds": goes(lamps, failed)}, placed=set(MISSIONS) - {"bonds"})
    assert (offered(tired, rest - 1), offered(tired, rest)) == (None, "bonds")


def test_a_day_without_a_mission_follows_a_bad_go_unless_the_pupil_asks_for_more():
    tired = route({"bonds": goes(0, 3)})
    assert [offered(tired, 1), offered(tired, 1, more=True)] == [None, "add"]
    assert offered(tired, 2) == "add"
    assert offered(route({"bonds": goes(2, 3)}), 1) == "add"


def test_missions_that_are_too_easy_come_every_other_day():
    easy = route({key: goes(8) for key in ("bonds", "add", "doubles")})
    assert (offered(easy, 1), offered(easy, 2)) == (None, "subtract")
    assert offered(route({key: goes(6) for key in ("bonds", "add", "doubles")}), 1) == "subtract"


def test_a_pupil_who_is_stuck_at_three_missions_begins_none_for_older_pupils():
    def next_after(*stuck):
        placed = set(MISSIONS) - {"hundreds", *stuck}
        return offered(route({key: goes(2, 3) for key in stuck}, placed), 2)

    assert next_after("doubles", "three-dice") == "hundreds"
    assert next_after("doubles", "three-dice", "missing-die") is None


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
