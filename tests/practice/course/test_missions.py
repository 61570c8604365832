from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils import timezone

from games.arithmetic.calculation import ALL
from practice.course.missions import MISSIONS
from practice.course.plans import change_plan, plan_of
from practice.course.progress import next_mission, route_of, start_mission
from practice.models import Run
from practice.models.play import GameResult
from tests.practice.course.work import finish


def doors(classroom, **by_key):
    change_plan(classroom=classroom, doors=by_key, target=75, operations=ALL)


def opened(pupil):
    return [stop.mission.key for stop in route_of(pupil) if stop.open]


def master(pupil, key, misses=0):
    run = start_mission(pupil=pupil, mission=MISSIONS[key])
    finish(run, misses)
    return run


def test_the_whole_course_can_be_done_in_order_and_ends_with_a_game(mia):
    keys = []
    while not (stop := next_mission(mia)).mission.is_game:
        keys.append(stop.mission.key)
        assert opened(mia) == keys
        assert master(mia, stop.mission.key).mastered
    assert [*keys, stop.mission.key] == list(MISSIONS)


def test_the_last_mission_is_mastered_by_a_game_on_the_full_board(classroom, mia, as_mia):
    def play(short):
        counts = {"chances": 9, "cracked": 7, "finished_at": timezone.now()}
        GameResult.objects.create(pupil=mia, short=short, **counts)
        return route_of(mia)[-1].mastered

    doors(classroom, game="assigned")
    page = as_mia.get(reverse("practice:mission", args=[mia.uid, "game"])).text
    assert reverse("practice:play_computer", args=[mia.uid]) in page
    assert (play(short=True), play(short=False)) == (False, True)


@pytest.mark.parametrize(("misses", "following"), [(1, "subtract"), (2, "add")])
def test_mastery_takes_the_stated_number_of_flawless_puzzles(mia, misses, following):
    master(mia, "add", misses)
    assert next_mission(mia).mission.key == following


def test_mastery_is_not_lost_by_a_worse_go(mia):
    master(mia, "add")
    master(mia, "add", misses=6)
    assert route_of(mia)[0].mastered


def test_work_that_was_begun_keeps_its_mastery_rule(mia, as_mia):
    run = start_mission(pupil=mia, mission=replace(MISSIONS["add"], goal=2, length=3))
    assert start_mission(pupil=mia, mission=MISSIONS["add"]) == run
    assert "Get 2 of 3" in as_mia.get(reverse("practice:mission", args=[mia.uid, "add"])).text
    finish(run, misses=1)
    assert route_of(mia)[0].mastered


def test_a_mission_that_is_not_open_cannot_be_started(classroom, mia, as_mia):
    doors(classroom, add="locked")
    for key in ("add", "subtract"):
        response = as_mia.post(reverse("practice:mission", args=[mia.uid, key]))
        assert response.url == reverse("practice:course_map", args=[mia.uid])
    assert not Run.objects.exists()
    assert next_mission(mia) is None
    assert as_mia.get(reverse("practice:mission", args=[mia.uid, "cellar"])).status_code == 404


def test_an_assigned_mission_comes_first_and_the_course_goes_on_from_it(classroom, mia):
    doors(classroom, multiply="open", tables="assigned")
    assert opened(mia) == ["add", "multiply", "tables"]
    stop = next_mission(mia)
    assert (stop.mission.key, stop.assigned) == ("tables", True)
    master(mia, "tables")
    stop = next_mission(mia)
    assert (stop.mission.key, stop.assigned) == ("mixed", False)


def test_the_teacher_sets_doors_and_target_for_one_class(as_teacher, classroom, linh):
    url = reverse("practice:class_course", args=[classroom.uid])
    sent = {"target": 85, "operations": ["+", "-"], "door-divide": "locked", "door-add": ""}
    assert as_teacher.post(url, sent).status_code == 302
    plan = plan_of(classroom)
    assert (plan.target, plan.operations, plan.doors) == (85, "+-", {"divide": "locked"})
    assert plan_of(linh.classroom).target == 75
    assert "Tick at least one operation" in as_teacher.post(url, {"target": 60}).text
    assert plan_of(classroom).target == 85


def test_the_class_page_makes_as_many_queries_for_any_class(
    as_teacher, classroom, django_assert_max_num_queries
):
    doors(classroom, game="open")
    for pupil in classroom.pupils.all():
        master(pupil, "add")
    with django_assert_max_num_queries(10):
        page = as_teacher.get(reverse("practice:class_course", args=[classroom.uid]))
    assert "4 / 4" in page.text
    assert page.text.count("Too little data") == 4
