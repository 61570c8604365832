"""Questions with a step below zero, or a fraction: judging, the record, hints and help."""

import re
from fractions import Fraction
from itertools import permutations, product

import pytest
from django.template import Context, Template
from django.urls import reverse

from games.arithmetic.beyond import read_steps
from games.arithmetic.calculation import Operation, Step, apply, is_whole, steps_of
from games.arithmetic.checker import Problem
from games.hint_fetching import hint_fetcher
from games.pad import Entry
from games.working_out.asking import asked_beyond
from games.working_out.describing import describe
from practice.attempts.tallying import tally_new_attempts
from practice.attempts.tries import TYPING_SLIPS
from practice.course.missions import MISSIONS
from practice.course.teaching import read_question
from practice.exercises.catalogue import KINDS
from practice.exercises.mixes import kept_pools
from practice.models import Attempt
from tests.practice.known_puzzle import known_puzzle, puzzle_about
from tests.practice.puzzles.test_answering import answer, hint, send

BEYOND = ["below-zero", "fractions", "last-vault"]
ONLY_MINUS = {"kind": "crack", "dice": [9, 3, 8, 4], "line": "9-(3-8)", "operations": "-"}


def questions(key):
    return [each for pool in kept_pools(MISSIONS[key].mix) for each in pool.questions]


def judged(line, text):
    plan = read_question({"kind": "follow_plan", "line": line})
    return KINDS["follow_plan"].judge(plan, Entry(text, tapped=True))


def made_with_whole_steps(numbers, operations):
    yield from numbers
    for (left, right, *rest), operation in product(permutations(numbers), operations):
        if (result := apply(left, operation, right)) is not None and is_whole(result):
            yield from made_with_whole_steps([result, *rest], operations) if rest else [result]


@pytest.mark.parametrize("key", BEYOND)
def test_no_question_of_these_missions_can_be_done_with_whole_steps(key):
    for question in questions(key):
        steps = steps_of(KINDS[question.kind].solution(question))
        assert question.beyond
        assert not all(is_whole(step.result) for step in steps)
        assert question.code not in question.dice
        if question.kind == "crack":
            assert question.code not in made_with_whole_steps(question.dice, question.operations)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("3-8+9", "3 − 8 = −5; −5 + 9 = 4"),
        ("3-8+9", "3-8=-5, 9+(-5)=4"),
        ("3/2*8", "3 : 2 = 6/4; 8 · (6/4) = 12"),
        ("6/(1/2)", "1 ÷ 2 = 50/100; 6 ÷ (50/100) = 12"),
    ],
)
def test_a_plan_takes_its_steps_with_any_equal_fraction(line, text):
    assert judged(line, text).correct
    assert judged(line, re.split("[;,]", text)[0]).on_the_way


@pytest.mark.parametrize(
    "text",
    ["3+9=12; 12-8=4", "4", "3-8+9=4", "3-8=1/0", "3-8=-5;-5+9=4;4+0=4", "-" * 500, "3-8=-"],
)
def test_a_way_round_the_plan_is_sent_back_and_costs_nothing(text):
    assert judged("3-8+9", text).problem in TYPING_SLIPS


def test_turning_a_step_round_is_a_mistake_and_a_false_result_is_a_slip():
    assert judged("3-8+9", "8-3=5").problem is Problem.WRONG_VALUE
    slip = judged("3/2*8", "3/2=3/2; 3/2*8=25/2")
    assert slip.slips == (Step(Fraction(3, 2), Operation.MULTIPLY, 8, Fraction(25, 2)),)
    assert "12" not in slip.message.text()


def test_a_second_stroke_makes_a_fraction():
    assert read_steps("6/(2/4)=12") == (Step(6, Operation.DIVIDE, Fraction(1, 2), 12),)


@pytest.mark.parametrize("key", BEYOND)
def test_every_step_of_their_ways_has_help_that_ends_in_its_result_and_does_not_show_it(key):
    for question in questions(key):
        for step in steps_of(KINDS[question.kind].solution(question)):
            about = asked_beyond(step)
            assert about.facts[-1].result == step.result, step
            if about.way:
                words = " ".join(each.text() for each in describe(about.way.picture))
                given = [number for n in (step.left, step.right) for number in n.as_integer_ratio()]
                named = {int(n.replace("−", "-")) for n in re.findall(r"−?\d+", words)}
                assert step.result not in named - {*given, *map(abs, given)}, step


def test_only_such_a_question_has_the_key_and_the_help(as_mia, mia):
    usual, plan = known_puzzle(mia), puzzle_about(mia, kind="follow_plan", line="4-7+6")
    for puzzle, beyond in (usual, False), (plan, True):
        assert ("data-mark" in as_mia.get(f"/puzzle/{puzzle.uid}/").text) == beyond
        stuck = send(as_mia, puzzle, "stuck", pending="4-7", tapped=1).text
        assert ("Use the minus key" in stuck) == beyond
        assert ("Put the bigger number first" in stuck) != beyond
    assert plan.helped == ["4-7"]


def test_such_steps_are_stored_exactly_and_a_teacher_can_read_them(as_mia, as_teacher, mia):
    puzzle = puzzle_about(mia, **ONLY_MINUS)
    assert "from −5 up to 9" in answer(as_mia, puzzle, "3-8=-5; 9-(-5)=4", tapped=True).text
    assert "9 − (−5) = 14" in answer(as_mia, puzzle, "3-8=-5; 9-(-5)=14", tapped=True).text
    slip, right = Attempt.objects.order_by("pk")
    assert (slip.slips, right.helped) == ([["9", "-", "-5", "4"]], ["9-(-5)"])
    fraction = puzzle_about(mia, kind="follow_plan", line="3/2*8")
    for text in "3/2=2/3", "3/2=3/2; 3/2*8=25/2", "3/2=3/2; 3/2*8=12":
        answer(as_mia, fraction, text, tapped=True)
    tally_new_attempts([mia.pk])
    report = as_teacher.get(reverse("practice:pupil_report", args=[mia.uid])).text
    assert "25/2" in report


def test_hints_lead_below_zero_and_follow_the_pupil_there(as_mia, mia, monkeypatch):
    monkeypatch.setattr(hint_fetcher, "patience", 0)
    puzzle = puzzle_about(mia, **ONLY_MINUS)
    assert "below 0" in hint(as_mia, puzzle, 1)
    assert "Good start" in hint(as_mia, puzzle, "", "3 − 9 = −6")
    assert "This will not make 14" in hint(as_mia, puzzle, "", "4 − 8 = −4")
    assert puzzle.hints == 1
    *_, way = (hint(as_mia, puzzle, rung) for rung in (2, 3, 4))
    assert "9 − (−5) = 14" in way


def test_a_plan_on_paper_has_no_result_and_its_key_has_every_step():
    question = read_question({"kind": "follow_plan", "line": "3/2*8"})
    paper, key = (
        Template("{% load exercises %}{% draw question part %}").render(Context(context))
        for context in ({"question": question, "part": part} for part in ("paper", "key"))
    )
    assert "3 ÷ 2 × 8" in paper
    assert "12" not in paper
    assert key.strip() == "3 ÷ 2 = 3/2; 3/2 × 8 = 12"
