from uuid import uuid4

import pytest
from django.urls import reverse

from practice.course.missions import MISSIONS
from practice.drills.starting import start_drill
from practice.models import Drill
from tests.practice.course.work import finish
from tests.practice.reports import work
from tests.practice.reports.work import does, goes_at

FOUR = ["add", "subtract", "three-dice", "multiply"]


def overview(client, classroom):
    return client.get(reverse("practice:overview", args=[classroom.uid]))


def found(client, classroom):
    cards = overview(client, classroom).context["cards"]
    return {card.key: [pupil.name for pupil, _ in card.cases] for card in cards}


def click(client, finding, *pupils, occasion=None):
    form = {"finding": finding, "pupil": [p.uid for p in pupils], "occasion": occasion or uuid4()}
    return client.post(reverse("practice:set_practice", args=[pupils[0].classroom.uid]), form)


@pytest.fixture(autouse=True)
def _some_work(mia):
    does(mia, work.ADDS)


def test_stuck_takes_two_failed_goes_and_ends_with_mastery(as_teacher, classroom, mia, ben):
    goes_at(ben, "divide", flawless=[0, 0], days_ago=50)
    goes_at(mia, "divide", flawless=[1])
    assert found(as_teacher, classroom) == {}
    goes_at(mia, "divide", flawless=[2])
    assert found(as_teacher, classroom) == {"stuck": ["Mia"]}
    page = overview(as_teacher, classroom).text
    assert "2 failed goes" in page
    assert f"It builds on “{MISSIONS[MISSIONS['divide'].needs[0]].title}”" in page
    goes_at(mia, "divide")
    assert found(as_teacher, classroom) == {}


def test_two_bad_goes_at_a_mission_that_was_mastered_long_ago_are_no_finding(as_teacher, mia):
    goes_at(mia, "divide", days_ago=100)
    goes_at(mia, "divide", flawless=[1, 1])
    assert found(as_teacher, mia.classroom) == {}


def test_one_click_sets_each_stuck_pupil_the_skill_beneath(as_teacher, classroom, mia, ben):
    first = next(iter(MISSIONS.values()))
    goes_at(mia, "divide", flawless=[1, 1])
    goes_at(ben, first.key, flawless=[1, 1])
    occasion = uuid4()
    for _ in range(2):
        click(as_teacher, "stuck", mia, ben, occasion=occasion)
    beneath = MISSIONS[MISSIONS["divide"].needs[0]]
    drills = {drill.assignment.recipients.get().pupil: drill for drill in Drill.objects.all()}
    assert (Drill.objects.count(), drills[mia].title) == (2, beneath.title)
    assert drills[ben].title == first.title
    finish(start_drill(pupil=mia, drill=drills[mia]))
    assert found(as_teacher, classroom) == {}
    for page in ("drill", "worksheet", "follow_up"):
        assert (
            as_teacher.get(reverse(f"practice:{page}", args=[drills[mia].uid])).status_code == 200
        )


def test_ready_takes_four_missions_in_a_row_with_hardly_a_slip(as_teacher, classroom, mia, ben):
    goes_at(ben, FOUR[0], flawless=[0])
    for key in FOUR:
        assert found(as_teacher, classroom) == {}
        goes_at(mia, key)
        goes_at(ben, key)
    assert found(as_teacher, classroom) == {"ready": ["Mia"]}
    click(as_teacher, "ready", mia, ben)
    assert Drill.objects.get().assignment.recipients.get().pupil == mia
    assert found(as_teacher, classroom) == {}


def test_scraping_through_or_repeating_is_not_ready(as_teacher, classroom, mia, ben):
    for key in FOUR:
        goes_at(mia, key, flawless=[MISSIONS[key].goal])
        goes_at(ben, key, flawless=[MISSIONS[key].goal, MISSIONS[key].length])
    assert found(as_teacher, classroom) == {}


def test_other_work_shows_readiness_unless_it_could_be_copied(as_teacher, classroom, mia, ben):
    does(mia, *[work.RECALLS_7_BY_8] * 30)
    does(ben, *[work.KNOWS_7_BY_8] * 30)
    assert found(as_teacher, classroom) == {"ready": ["Mia"]}
