"""Help with working out at a puzzle: when it comes, and what it records."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.pad import Entry
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.models import Attempt
from practice.runs.answers import submit_answer
from tests.practice.known_puzzle import known_puzzle
from tests.practice.puzzles.test_answering import answer, send


@pytest.fixture
def puzzle(mia):
    return known_puzzle(mia, dice=(28, 4, 6), code=13)


def test_a_slip_brings_the_help_and_is_recorded_as_helped(as_mia, puzzle):
    reply = answer(as_mia, puzzle, "28 ÷ 4 = 8", tapped=True).text
    assert "28 ÷ 4 is not 8." in reply
    assert 'data-fact="5*4"' in reply
    assert puzzle.helped == ["28/4"]
    answer(as_mia, puzzle, "28/4+6")
    assert [each.helped for each in Attempt.objects.order_by("pk")] == [[], ["28/4"]]


def test_a_false_line_is_worked_through(as_mia, puzzle):
    assert "(6 − 4) × 28 is not 13." in answer(as_mia, puzzle, "(6-4)*28").text
    assert puzzle.helped == ["6-4", "2*28"]


@pytest.mark.parametrize("text", ["28+", "9+4", "28+4=32", "4+4+6"])
def test_a_fault_that_is_not_in_the_working_brings_none(as_mia, puzzle, text):
    assert "data-working" not in answer(as_mia, puzzle, text).text
    assert puzzle.helped == []


def test_asking_is_free_and_twice_is_once_but_the_puzzle_is_not_flawless(as_mia, puzzle):
    for _ in range(2):
        reply = send(as_mia, puzzle, "stuck", pending="28/4", tapped=1).text
    assert 'data-working="28/4"' in reply
    assert (puzzle.helped, Attempt.objects.count()) == (["28/4"], 0)
    answer(as_mia, puzzle, "28/4+6")
    puzzle.run.refresh_from_db()
    assert (puzzle.points, puzzle.run.flawless) == (10, 0)


def test_with_no_calculation_skipping_is_offered_last(as_mia, puzzle):
    reply = send(as_mia, puzzle, "stuck", answer="28 + 4 = 32", tapped=1).text
    assert reply.index("I will try") < reply.index("#hint") < reply.index("give-up/")
    assert puzzle.helped == []


def test_asking_from_a_stale_page_shows_that_the_puzzle_is_over(as_mia, puzzle):
    answer(as_mia, puzzle, "28/4+6")
    reply = send(as_mia, puzzle, "stuck", pending="28/4")
    assert (reply["HX-Retarget"], puzzle.helped) == ("#puzzle", [])


def test_the_way_starts_from_a_fact_that_this_pupil_knows(as_mia, mia, puzzle):
    for days_ago in range(5, 0, -1):
        earlier = known_puzzle(mia, dice=(6, 4, 5), code=29)
        when = timezone.now() - timedelta(days=days_ago)
        submit_answer(puzzle=earlier, entry=Entry("6*4=24; 24+5=29", tapped=True), now=when)
    assert 'data-fact="6*4"' in answer(as_mia, puzzle, "28 ÷ 4 = 8", tapped=True).text


def test_a_teacher_who_tries_a_drill_gets_the_same_help(as_teacher, classroom):
    drill = set_drill(classroom=classroom, title="Times", mix=PRESETS["times"].mix)
    reply = as_teacher.post(reverse("practice:trial_stuck", args=[drill.uid]), {"pending": "7*8"})
    assert 'data-fact="5*8"' in reply.text


def test_steps_that_ran_together_are_no_slip(as_mia, mia):
    puzzle = known_puzzle(mia, dice=(8, 4, 4), code=28)
    assert "ran together" in answer(as_mia, puzzle, "8*4=3232-4=28").text
    assert (Attempt.objects.get().slips, puzzle.helped) == ([], [])
    answer(as_mia, puzzle, "8*4=32; 32-4=28")
    assert puzzle.points == 10


@pytest.mark.parametrize(
    ("text", "words"), [("66/3=23", "by one group"), ("24/3=9", "times table")]
)
def test_only_a_slip_within_the_tables_is_blamed_on_them(as_mia, mia, text, words):
    puzzle = known_puzzle(mia, dice=(66, 24, 3), code=30)
    assert words in answer(as_mia, puzzle, text, tapped=True).text


def test_missing_signs_name_what_comes_first_and_a_skip_shows_the_steps(as_mia, mia):
    puzzle = known_puzzle(mia, (10, 8, 4), 8, "missing_signs", details={"line": "10-8/4"})
    assert "Work out × and ÷ first." in send(as_mia, puzzle, "stuck").text
    reply = send(as_mia, puzzle, "give_up").text
    assert reply.index("8 ÷ 4 = 2") < reply.index("10 − 2 = 8")
