from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms.enrolment import move_pupils
from practice.assignments.changing import withdraw
from practice.assignments.recipients import audience_of
from practice.course.difficulty import involved
from practice.drills.starting import start_drill
from practice.models import Drill
from practice.reports.advice import IN_HAND
from tests.practice.course.work import finish
from tests.practice.known_puzzle import pool_of
from tests.practice.reports import work
from tests.practice.reports.work import does


def overview(client, classroom, **filters):
    return client.get(reverse("practice:overview", args=[classroom.uid]), filters)


def found(client, classroom, **filters):
    advice = overview(client, classroom, **filters).context["advice"]
    return {each.key: [case.pupil.name for case in each.cases] for each in advice}


def click(client, classroom, finding, *pupils):
    form = {"finding": finding, "pupil": [pupil.uid for pupil in pupils], "occasion": uuid4()}
    return client.post(reverse("practice:set_practice", args=[classroom.uid]), form, follow=True)


@pytest.fixture
def drill(as_teacher, classroom, mia):
    """Set with one click, because Mia avoids division."""
    work.avoids_division(mia)
    click(as_teacher, classroom, "avoids-divide", mia)
    return Drill.objects.get()


def test_a_class_without_work_is_told_what_to_do_first(as_teacher, classroom):
    page = overview(as_teacher, classroom).text
    assert "Three steps to the first results" in page
    assert reverse("practice:new_drill", args=[classroom.uid]) in page


def test_a_finding_shows_its_evidence_and_follows_the_filters(as_teacher, classroom, mia, ben):
    work.avoids_division(mia, source="game")
    does(ben, *[work.DIVIDES] * 6)
    assert found(as_teacher, classroom) == {"avoids-divide": ["Mia"]}
    assert "6 of 6" in overview(as_teacher, classroom).text
    assert found(as_teacher, classroom, work="drills") == {}
    assert found(as_teacher, classroom, last=timezone.localdate() - timedelta(1)) == {}


def test_one_click_sets_a_certified_drill_for_just_those_pupils(drill, mia):
    assert audience_of(drill.assignment).pupils == [mia]
    assert all("/" in involved(question) for question in pool_of(drill))


def test_a_fact_drill_holds_the_facts_that_went_wrong(as_teacher, classroom, mia):
    does(mia, *[work.ADDS] * 5, *[work.MISSES_7_BY_8] * 4)
    click(as_teacher, classroom, "facts", mia)
    assert {puzzle.code for puzzle in pool_of(Drill.objects.get())} == {56}


def test_a_usual_slip_is_shown_treated_and_followed_up(as_teacher, classroom, mia):
    pairs = [(38, 27), (46, 18), (57, 25), (29, 14), (35, 39), (48, 16)]
    does(mia, *[work.ADDS] * 10, *(([a, b], a + b, f"{a}+{b}={a + b - 10}") for a, b in pairs))
    assert found(as_teacher, classroom) == {"slips-lost_carry": ["Mia"]}
    report = as_teacher.get(reverse("practice:pupil_report", args=[mia.uid])).text
    assert "Loses the carried ten" in report
    assert "in 6 of the 6 questions with a slip" in report

    click(as_teacher, classroom, "slips-lost_carry", mia)
    drill = Drill.objects.get()
    assert found(as_teacher, classroom) == {}
    assert all(each.dice[0] % 10 + each.dice[1] % 10 > 10 for each in pool_of(drill))
    finish(start_drill(pupil=mia, drill=drill))

    def change():
        page = as_teacher.get(reverse("practice:follow_up", args=[drill.uid]))
        assert "Loses the carried ten" in page.text
        return page.context["results"][0].change

    does(mia, *[work.ADDS] * 10)
    assert change() == "too_early"
    does(mia, *(([a, b], a + b, f"{a}+{b}={a + b}") for a, b in pairs))
    assert change() == "better"


def test_a_second_click_sets_nothing_more(drill, as_teacher, classroom, mia):
    assert "already has its drill" in click(as_teacher, classroom, "avoids-divide", mia).text
    assert Drill.objects.count() == 1


def test_only_pupils_with_the_finding_who_were_shown_get_the_drill(
    as_teacher, classroom, mia, ben, linh
):
    work.avoids_division(mia)
    work.avoids_division(linh)
    click(as_teacher, classroom, "avoids-divide", ben, linh)
    assert not Drill.objects.exists()


def test_a_finding_rests_while_its_drill_is_new(drill, as_teacher, classroom):
    assert found(as_teacher, classroom) == {}
    Drill.objects.update(created_at=timezone.now() - IN_HAND)
    assert found(as_teacher, classroom) == {"avoids-divide": ["Mia"]}


def test_a_drill_in_the_former_class_hides_no_finding(drill, as_teacher, teacher, mia, linh):
    linh.classroom.teachers.add(teacher)
    move_pupils(pupils=[mia], to=linh.classroom)
    assert found(as_teacher, linh.classroom) == {"avoids-divide": ["Mia"]}


def test_withdrawing_the_drill_brings_the_finding_back(drill, as_teacher, classroom, mia):
    work.solves(mia, drill, puzzles=0)
    withdraw(assignment=drill.assignment)
    assert found(as_teacher, classroom) == {"avoids-divide": ["Mia"]}


@pytest.mark.parametrize(
    ("later", "change"), [(work.DIVIDES, "Better"), (work.SHUNS_DIVISION, "Not better yet")]
)
def test_the_change_is_judged_by_other_work_after_the_drill(drill, as_teacher, mia, later, change):
    def page():
        return as_teacher.get(reverse("practice:follow_up", args=[drill.uid])).text

    assert "Drill not finished" in page()
    work.solves(mia, drill)
    assert "4 of 4" in page()
    assert "Too early to tell" in page()
    does(mia, *[later] * 5)
    assert f">{change}<" in page()


def test_a_pupil_who_has_moved_keeps_their_result_and_is_watched_no_further(
    drill, as_teacher, mia, other_classroom
):
    work.solves(mia, drill)
    does(mia, *[work.DIVIDES] * 5)
    move_pupils(pupils=[mia], to=other_classroom)
    does(mia, *[work.SHUNS_DIVISION] * 9)
    page = as_teacher.get(reverse("practice:follow_up", args=[drill.uid]))
    [result] = page.context["results"]
    assert (result.change, result.since.whole) == ("better", 5)
    assert str(mia.uid) not in page.text
    assert "1 of 1 finished" in overview(as_teacher, drill.classroom).text


def test_nothing_is_advised_for_a_pupil_who_has_left(as_teacher, classroom, mia, other_classroom):
    work.avoids_division(mia)
    move_pupils(pupils=[mia], to=other_classroom)
    assert found(as_teacher, classroom) == {}
    click(as_teacher, classroom, "avoids-divide", mia)
    assert not Drill.objects.exists()
