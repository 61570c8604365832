from datetime import timedelta

import pytest
from django.utils import timezone

from games.pad import Entry
from practice.attempts.grading import is_skilful, score
from practice.attempts.recording import MOST_ATTEMPTS
from practice.course.practise import current_puzzle
from practice.drills.starting import start_drill
from practice.models import Puzzle
from practice.rewards.effort import Effort, Work
from practice.runs.answers import submit_answer
from practice.runs.review import review
from tests.practice.reports.work import a_drill, tries

FREE = ["7 4", "74", "7+", "(7-4", "7", "7+4=11", "7-4=3, 3+6=9", "18"]
WAY = "(7-4)*6"


@pytest.fixture
def puzzle(mia):
    run = start_drill(pupil=mia, drill=a_drill(mia.classroom))
    run.puzzles.update(kind="crack", dice=[7, 4, 6], code=18, fewest=3, operations="+-*/")
    return current_puzzle(run)


def send(puzzle, *answers, now=None):
    for answer in answers:
        submit_answer(puzzle=puzzle, entry=Entry(answer), now=now)


def test_typing_slips_and_true_steps_cost_no_points_no_mastery_and_no_stamp(puzzle):
    send(puzzle, *FREE, WAY)
    assert (puzzle.points, puzzle.run.flawless) == (10, 1)
    since = timezone.now() - timedelta(seconds=1)
    assert Work.of(puzzle.attempts.all(), since=since).efforts == [Effort.SOLVED]


@pytest.mark.parametrize("answer", ["7+4", "7+4=18", "7-4*6", "7+7+4", "7+4=11, 11+6"])
def test_a_try_that_tells_the_pupil_something_costs_two(answer):
    assert score("crack", tries(([7, 4, 6], 18, answer, WAY))).points == 8


def test_many_free_tries_do_not_make_wrong_ones_free(puzzle):
    send(puzzle, *(str(100 + n) for n in range(MOST_ATTEMPTS + 5)), "7+4", WAY)
    assert (puzzle.points, puzzle.attempts.count()) == (8, MOST_ATTEMPTS + 2)


def test_help_costs_no_points_but_the_puzzle_is_not_flawless(puzzle):
    Puzzle.objects.update(helped=["7-4"])
    send(puzzle, WAY)
    assert (puzzle.points, puzzle.run.flawless) == (10, 0)


def test_work_graded_by_the_earlier_rule_keeps_its_points_and_their_reasons(puzzle):
    send(puzzle, "74", "7 4", WAY)
    puzzle.points = 8
    shown = review(puzzle)
    assert (shown.points, shown.score.points, shown.score.wrong_tries) == (8, 8, 1)


@pytest.mark.parametrize(
    ("flawless", "at_last", "lone_dice", "skilful"),
    [(4, 4, 9, True), (4, 5, 0, False), (3, 0, 9, False), (0, 9, 9, False)],
)
def test_a_game_shows_skill_if_half_its_calculations_were_flawless(
    flawless, at_last, lone_dice, skilful
):
    rolls = [([3, 4], 7, "3+4")] * flawless + [([3, 4], 7, "3*4", "3+4")] * at_last
    assert is_skilful(map(tries, rolls + [([7, 4], 7, "7")] * lone_dice)) == skilful
