"""What a child must do for a minute, through the real runs."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.pad import Entry
from practice.course.practise import current_puzzle
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.drills.starting import start_drill
from practice.exercises.mixes import Mix
from practice.homework.counting import worked_in
from practice.homework.weeks import Week
from practice.models import Run
from practice.models.checks import Check
from practice.runs.answers import give_up, submit_answer
from practice.today.agenda import Agenda
from tests.cast import tablet_with
from tests.practice.course.work import crack
from tests.practice.homework.work import MONDAY, day, set_goal, worked
from tests.practice.today.test_today import checked, go_on

HIDDEN_CODES = Mix(PRESETS["times"].mix.parts[:1])


def seconds_of(pupil):
    return worked_in([pupil], [Week(MONDAY, day(6))]).total()


def skip(puzzle):
    give_up(puzzle=puzzle)


def guess(puzzle):
    submit_answer(puzzle=puzzle, entry=Entry(str(puzzle.code + 1)))
    give_up(puzzle=puzzle)


@pytest.mark.parametrize(
    ("moves", "seconds"),
    [
        pytest.param([(30, crack)] * 8, 240, id="steady work"),
        pytest.param([(4, crack)] * 8, 32, id="racing earns only its time"),
        pytest.param([(3600, crack), *[(30, crack)] * 7], 330, id="an hour away"),
        pytest.param([(40, crack), (40, guess)] * 4, 320, id="slow mistakes are work"),
        pytest.param([(120, skip)] * 8, 0, id="waiting and skipping"),
        pytest.param([(120, guess)] * 8, 0, id="waiting and typing anything"),
        pytest.param([(10, crack), *[(120, guess)] * 7], 120, id="one solved, then waiting"),
        pytest.param([(30, crack), (1, guess)] * 4, 0, id="quick guesses"),
        pytest.param([(30, crack)] * 7, 0, id="not finished"),
    ],
)
def test_only_time_at_the_maths_counts(clock, classroom, mia, moves, seconds):
    drill = set_drill(classroom=classroom, title="Times", mix=HIDDEN_CODES, length=8)
    run = start_drill(pupil=mia, drill=drill)
    for wait, move in moves:
        puzzle = current_puzzle(run)
        clock.shift(timedelta(seconds=wait))
        move(puzzle)
    assert seconds_of(mia) == seconds


@pytest.mark.parametrize(("right", "aside", "seconds"), [(9, 0, 600), (1, 0, 120), (9, 1, 0)])
def test_a_check_counts_as_far_as_it_was_solved(mia, right, aside, seconds):
    now = timezone.now()
    check = Check.objects.create(pupil=mia, finished_at=now, seconds=600, set_aside=aside)
    for place in range(12):
        outcome = "right" if place < right else "passed"
        check.questions.create(position=place, asked={}, shown_at=now, outcome=outcome)
    set_goal(mia.classroom)
    assert seconds_of(mia) == Agenda(mia).homework.seconds_on(MONDAY) == seconds


def test_today_goes_on_until_the_minutes_are_done(clock, classroom, mia):
    checked(mia)
    set_goal(classroom, minutes=15)
    client, ends = tablet_with(mia), []
    while isinstance(run := go_on(client, mia), Run):
        assert Agenda(mia).progress <= 100 * seconds_of(mia) / 900
        while puzzle := current_puzzle(run):
            clock.shift(timedelta(seconds=40))
            crack(puzzle)
        ends.append(client.get(reverse("practice:run", args=[run.uid]), follow=True).text)
    assert 900 <= seconds_of(mia) < 900 + 40 * Run.objects.last().length
    assert ["You got today’s star!" in page for page in ends] == [False] * (len(ends) - 1) + [True]
    assert Agenda(mia).is_done


def test_once_the_week_is_met_today_is_as_long_as_ever(clock, classroom, mia):
    checked(mia)
    set_goal(classroom, minutes=20, days=1)
    worked(mia, 0, minutes=20)
    worked(mia, 1, 7, minutes=10)
    clock.shift(timedelta(days=1, hours=9))
    assert Agenda(mia).is_done
    clock.shift(timedelta(days=6))
    assert not Agenda(mia).is_done
