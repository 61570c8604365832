from datetime import timedelta

import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from practice.attempts.known import known_facts
from practice.attempts.tallying import tally_everyone
from practice.checks.due import check_due
from practice.checks.results import results_of
from practice.checks.sitting import start_check
from practice.course.credits import overrule
from practice.course.progress import route_of
from practice.lesson.desks import lesson_of
from tests.practice.checks.acts import outcomes, sat, send_right, url


def test_a_teacher_opens_the_tables_check_and_sees_who_did_it(as_teacher, classroom, mia, ben):
    page = url("class_checks", classroom)
    assert page in as_teacher.get(url("class_course", classroom)).text
    for _ in range(2):
        as_teacher.post(page, {"open": "tables"})
    assert check_due(mia).kind == check_due(ben).kind == "tables"
    check = sat(mia, 1000, kind="tables")
    assert check_due(mia).kind == "course"
    size, text = classroom.pupils.count(), as_teacher.get(page).text
    assert f"Still to do: {size - 1} of {size}" in text
    assert "Hardest facts" in text
    assert url("check_report", check) in text
    row = check.questions.filter(outcome="right").first()
    assert f">{row.seconds:.1f}<" in as_teacher.get(url("check_report", check)).text
    as_teacher.post(page, {"close": "tables"})
    assert check_due(ben).kind == "course"


def test_a_check_is_opened_for_one_pupil_of_the_own_class(as_teacher, classroom, mia, ben, linh):
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        sat(mia, 40), sat(ben, 40)
    page = url("class_checks", classroom)
    as_teacher.post(page, {"open": "course", "pupil": mia.uid})
    as_teacher.post(page, {"open": "mission"})
    assert check_due(mia).opened
    assert check_due(ben) is None
    assert as_teacher.post(page, {"open": "course", "pupil": linh.uid}).status_code == 404


def test_setting_a_check_aside_takes_back_its_placement_and_nothing_else(as_teacher, mia):
    check = sat(mia, 95)
    overrule(pupil=mia, key="add", mastered=True)
    as_teacher.post(url("check_report", check), {"set_aside": "again"})
    assert [stop.mission.key for stop in route_of(mia) if stop.mastered] == ["add"]
    assert results_of([mia]) == {mia.pk: []}
    assert check_due(mia).first
    again = sat(mia, 95, seed=1)
    as_teacher.post(url("check_report", check), {"set_aside": "again"})
    assert check_due(mia) is None
    assert sum(stop.mastered for stop in route_of(mia)) == len(again.credited) + 1 > 1


def test_a_tables_check_that_is_set_aside_leaves_the_known_facts(as_teacher, mia):
    sat(mia, 1000, kind="tables")
    before = known_facts(mia), mia.attempts.count()
    check = sat(mia, 1000, kind="tables", seed=1)
    tally_everyone()
    assert known_facts(mia) > before[0]
    as_teacher.post(url("check_report", check), {"set_aside": "only"})
    assert (known_facts(mia), mia.attempts.count()) == before


def test_a_check_that_is_set_aside_half_way_takes_no_more_answers(as_teacher, as_mia, mia):
    check = start_check(pupil=mia, kind="course")
    as_teacher.post(url("check_report", check), {"set_aside": "only"})
    assert "HX-Redirect" in send_right(as_mia, check)
    assert outcomes(check) == [""]
    assert start_check(pupil=mia, kind="course") != check


def test_the_teachers_page_does_not_ask_for_each_pupil(as_teacher, classroom, mia, ben):
    def queries(pupil):
        sat(pupil, 50), sat(pupil, 50, kind="tables")
        with CaptureQueriesContext(connection) as made:
            as_teacher.get(url("class_checks", classroom))
        return len(made)

    assert queries(mia) == queries(ben)


def test_the_live_lesson_shows_who_is_in_a_check(as_teacher, as_mia, classroom, mia, ben):
    check = start_check(pupil=mia, kind="course")
    send_right(as_mia, check)
    sat(ben, 50, kind="tables")
    desks = {desk.pupil: desk for desk in lesson_of(classroom, timezone.now()).desks}
    assert (desks[mia].state, desks[mia].checked, desks[ben].state) == ("working", 1, "finished")
    assert "Agent check" in as_teacher.get(url("lesson", classroom)).text
