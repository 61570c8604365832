import random
from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.arithmetic.calculation import ALL
from practice.course.difficulty import first_guess
from practice.course.missions import MISSIONS
from practice.course.order import WAY_ROUND_AFTER, step_back
from practice.course.progress import route_from
from practice.exercises.catalogue import KINDS
from practice.models import Run
from practice.models.course import CoursePlan
from practice.today.planner import mission_for_today
from practice.today.schedule import MOST_ASKED, Schedule, question_about
from practice.today.training import EASY, LONGEST, WHILE_IN_THE_WAY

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
    schedule.follow(route(placed=MISSIONS))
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


def following(route):
    schedule = Schedule()
    schedule.follow(route)
    return schedule


def offered(route, days, schedule=None, **more):
    training = (schedule or following(route)).training
    stop = mission_for_today(route, training, NOW + timedelta(days=days), **more)
    return stop and stop.mission.key


def only_bonds_left(lamps, failed):
    return route({"bonds": goes(lamps, failed)}, placed=set(MISSIONS) - {"bonds"})


@pytest.mark.parametrize(
    ("lamps", "failed", "rest"), [(1, 2, WHILE_IN_THE_WAY), (1, 7, LONGEST), (5, 7, 1)]
)
def test_a_stuck_mission_rests_unless_it_was_close_and_less_while_in_the_way(lamps, failed, rest):
    tired = only_bonds_left(lamps, failed)
    assert (offered(tired, rest - 1), offered(tired, rest)) == (None, "bonds")


def trained(right):
    """The doses of three weeks, and the day on which a go is offered."""
    tired = only_bonds_left(1, 7)
    schedule, doses = following(tired), []
    for number in range(1, 22):
        day = timezone.localdate(NOW) + timedelta(days=number)
        for subject in schedule.training.due(tired, day):
            doses.append(subject)
            schedule.note("bonds", right=right, day=day)
        if offered(tired, number, schedule):
            return doses, number
    return doses, None


def test_right_answers_in_training_go_from_easy_to_usual_and_then_to_a_go():
    doses, go_on_day = trained(right=True)
    assert (doses[0], doses[-1]) == (EASY + "bonds", "bonds")
    assert go_on_day <= 14


def test_a_mission_far_beyond_the_pupil_is_seldom_asked():
    assert trained(right=False) == ([EASY + "bonds"] * 2, None)


def test_easy_questions_are_easier():
    easy, usual = (
        sum(first_guess(question_about(name, random.Random(seed))) for seed in range(20))
        for name in (EASY + "get-near", "get-near")
    )
    assert easy < usual - 5


def test_a_skill_that_came_easily_waits_longer():
    mastered = route(
        {
            "bonds": goes(8),
            "add": [Run(2, mission="add", goal=6, flawless=6, done=8, finished_at=NOW)],
        }
    )
    assert following(mastered).due(mastered, ALL, timezone.localdate(NOW) + timedelta(days=5)) == [
        "add"
    ]


def test_a_pupil_is_led_back_to_each_skill_that_a_mission_builds_on_once():
    led = [step_back(MISSIONS["across-ten"], failed) for failed in range(9)]
    assert led == [None, None, "bonds", None, "add", None, None, None, None]


def test_a_day_without_a_mission_follows_a_bad_go_unless_the_pupil_asks_for_more():
    tired = route({"bonds": goes(0, 3)})
    assert [offered(tired, 1), offered(tired, 1, more=True)] == [None, "add"]
    assert offered(tired, 2) == "add"
    assert offered(route({"bonds": goes(3, 3)}), 1) == "add"


def test_missions_that_are_too_easy_come_every_other_day():
    easy = route({key: goes(8) for key in ("bonds", "add", "doubles")})
    assert (offered(easy, 1), offered(easy, 2)) == (None, "subtract")
    assert offered(route({key: goes(6) for key in ("bonds", "add", "doubles")}), 1) == "subtract"


def test_a_pupil_who_is_stuck_at_several_missions_waits_before_going_round_one():
    def next_after(days, *stuck):
        placed = set(MISSIONS) - {"hundreds", *stuck}
        return offered(route({key: goes(2, 3) for key in stuck}, placed), days)

    assert next_after(2, "tens") == "hundreds"
    assert next_after(2, "doubles", "three-dice", "missing-die") == "hundreds"
    assert next_after(9, "doubles", "three-dice", "tens") is None
    assert next_after(10, "doubles", "three-dice", "tens") == "hundreds"


def test_the_game_holds_nobody_up():
    assert offered(route(placed=set(MISSIONS) - {"game"}), 0) is None


def test_there_is_a_way_round_a_mission_that_will_not_open_but_only_one_step():
    def is_open(key, *failed, goes=WAY_ROUND_AFTER):
        tried = {each: [Run(1, mission=each, goal=6, finished_at=NOW)] * goes for each in failed}
        placed = [key for key, mission in MISSIONS.items() if mission.wing < 4]
        return route(tried, placed)[MISSIONS[key].number - 1].open

    assert not is_open("two-digit-factors", "times-10-100", goes=WAY_ROUND_AFTER - 1)
    assert is_open("two-digit-factors", "times-10-100")
    assert not is_open("codes-to-1000", "times-10-100", "two-digit-factors")
