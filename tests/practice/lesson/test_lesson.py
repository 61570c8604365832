from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms import throttle
from games.pad import Entry
from practice.course.practise import current_puzzle
from practice.lesson.desks import LESSON, SILENCE, lesson_of
from practice.lesson.lesson_stamp import news, stamp_for
from practice.play.leaving import end_table
from practice.runs.answers import give_up, submit_answer, take_hint
from tests.cast import signed_in, tablet_with
from tests.practice.reports.work import a_drill, solves
from tests.tables import seated


@pytest.fixture
def drill(classroom):
    return a_drill(classroom, length=5)


@pytest.fixture
def poll(as_teacher, classroom):
    def ask(stamp="", client=as_teacher):
        return client.get(reverse("practice:lesson", args=[classroom.uid]), {"stamp": stamp})

    return ask


def desk_of(pupil, later=timedelta()):
    desks = lesson_of(pupil.classroom, timezone.now() + later).desks
    return next((desk.state, desk.trouble) for desk in desks if desk.pupil == pupil)


def test_a_pupil_goes_from_away_to_finished(mia, drill):
    assert desk_of(mia) == ("away", None)
    tablet_with(mia)
    assert desk_of(mia) == ("ready", None)
    solves(mia, drill, puzzles=0)
    assert desk_of(mia) == ("working", None)
    solves(mia, drill)
    assert desk_of(mia) == ("finished", None)
    assert desk_of(mia, later=LESSON) == ("ready", None)


def test_three_wrong_tries_are_stuck_until_the_code_is_cracked(as_mia, mia, drill, poll):
    puzzle = current_puzzle(solves(mia, drill, puzzles=0))
    for answer in ("77", "78", "79"):
        assert desk_of(mia) == ("working", None)
        submit_answer(puzzle=puzzle, entry=Entry(answer))
    assert f"3 wrong tries at code {puzzle.code}" in poll().text
    solves(mia, drill, puzzles=1)
    assert desk_of(mia) == ("working", None)


def test_three_missed_rolls_or_a_long_silence_are_stuck(as_mia, mia, drill):
    run = solves(mia, drill, puzzles=1)
    assert desk_of(mia, later=SILENCE) == ("stuck", "silence")
    assert (
        lesson_of(mia.classroom, timezone.now()).stale_at == mia.attempts.get().created_at + SILENCE
    )
    for _ in range(3):
        give_up(puzzle=current_puzzle(run))
    assert desk_of(mia) == ("stuck", "misses")


def test_waiting_at_a_table_is_working(as_mia, mia, ben):
    seated(mia, ben)
    assert desk_of(mia, later=SILENCE) == ("working", None)


def test_an_unchanged_poll_is_one_query_and_no_content(poll, mia, drill, django_assert_num_queries):
    solves(mia, drill, puzzles=1)
    stamp = poll().context["stamp"]
    with django_assert_num_queries(1):
        assert poll(stamp).status_code == 204


def test_whatever_the_page_shows_ends_the_stamp(poll, mia, ben, drill):
    for change in (
        lambda: tablet_with(mia),
        lambda: solves(mia, drill, puzzles=0),
        lambda: solves(mia, drill, puzzles=1),
        lambda: seated(mia, ben),
        lambda: end_table(table=mia.classroom.tables.get()),
    ):
        stamp = poll().context["stamp"]
        change()
        assert poll(stamp).status_code == 200


def test_a_stamp_runs_out_by_itself(poll, teacher, classroom):
    state = news(poll().wsgi_request, classroom.uid, teacher.pk)
    for minutes, status in ((1, 204), (-1, 200)):
        until = timezone.now() + timedelta(minutes=minutes)
        assert poll(stamp_for(state, teacher=teacher.pk, until=until)).status_code == status


def test_a_stamp_is_worth_nothing_without_access(poll, teacher, other_teacher, classroom):
    stamp = poll().context["stamp"]
    assert poll(stamp, Client()).status_code == 302
    assert poll(stamp, signed_in(other_teacher)).status_code == 404
    classroom.teachers.remove(teacher)
    assert poll(stamp).status_code == 404


def test_all_hints_without_an_answer_are_stuck_and_news(as_mia, mia, drill, poll):
    puzzle = current_puzzle(solves(mia, drill, puzzles=0))
    stamp = poll().context["stamp"]
    for rung in "1234":
        assert desk_of(mia) == ("working", None)
        take_hint(puzzle=puzzle, wanted=rung)
    assert "Took every hint" in poll(stamp).text
    solves(mia, drill, puzzles=1)
    assert desk_of(mia) == ("working", None)


def test_a_locked_out_pupil_is_stuck_until_the_teacher_unlocks_them(as_teacher, mia, poll):
    stamp = poll().context["stamp"]
    for _ in range(throttle.PUPIL.tries):
        throttle.PUPIL.guess(mia.pk, lambda: False)
    unlock = reverse("practice:unlock_in_lesson", args=[mia.uid])
    locked = poll(stamp)
    assert unlock in locked.text
    assert desk_of(mia) == ("stuck", "locked")
    assert as_teacher.post(unlock).url == reverse("practice:lesson", args=[mia.classroom.uid])
    assert poll(locked.context["stamp"]).status_code == 200
    assert desk_of(mia) == ("away", None)
