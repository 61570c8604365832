"""One question of each kind, by touch and by keyboard, and the kinds on paper."""

import random
import re
from uuid import UUID

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.arithmetic.calculation import ALL, NONE, steps_of
from games.arithmetic.facts import table_facts
from games.arithmetic.puzzles import Kind, Recipe, TileRecipe
from practice.drills.assigning import set_drill
from practice.drills.starting import start_drill
from practice.exercises.catalogue import KINDS
from practice.exercises.mixes import Mix, Part
from tests.browser.acts import (
    SIGNS,
    inspect,
    photograph,
    settled,
    sign_in_pupil,
    sign_in_teacher,
    type_line,
)
from tests.browser.test_paper_and_wall import pages_printed
from tests.browser.test_puzzle_screen import Screens

NEW = ["hidden_code", "missing_die", "missing_signs", "find_slip", "every_die", "case_notes"]
SEVENS = TileRecipe(table_facts([7]))
LONG = Recipe(ALL, NONE, 4, 12, 20, 100, frozenset({Kind.CRACK}), least_dice=4, brackets=True)


@pytest.fixture
def ask(page, mia):
    sign_in_pupil(page, mia)
    rng = random.Random(11)

    def ask(kind, numbers=SEVENS):
        uid = UUID(int=rng.getrandbits(128))
        mix = Mix((Part(kind, numbers),))
        drill = set_drill(classroom=mia.classroom, title="Monday", mix=mix, length=2, uid=uid)
        puzzle = start_drill(pupil=mia, drill=drill, rng=rng).puzzles.earliest("pk")
        page.goto(f"/puzzle/{puzzle.uid}/")
        expect(page.locator("#pad[data-phase]")).to_be_visible()
        return puzzle

    return ask


def moves(question, slip=0):
    """The right answer as ("digits" | "sign" | "number" | "step" | "check", what)."""
    details = question.details
    match question.kind:
        case "hidden_code":
            yield "digits", question.code + slip
        case "missing_die":
            yield "digits", question.dice[details["hidden"]] + slip
        case "missing_signs":
            signs = "++" if slip else re.findall("[-+*/]", details["line"])
            yield from (("sign", sign) for sign in signs)
        case "find_slip":
            yield from [("step", details["false"]), ("digits", question.fact.result + slip)]
        case _:
            for place, step in enumerate(steps_of(KINDS[question.kind].solution(question))):
                yield from [("check", None)] * bool(place)
                yield from [("number", step.left), ("sign", step.operation), ("number", step.right)]
                yield "digits", step.result + slip
                if slip:
                    break
    yield "check", None


def touch(page, move, what):
    if move == "digits":
        for digit in str(what):
            page.tap(f"[data-digit][value='{digit}']")
    elif move == "sign":
        page.tap(", ".join(f"[data-sign][value='{shown}']" for shown in SIGNS[what]))
    elif move == "number":
        page.locator(f".pad-number[value='{what}'][aria-pressed=false]:visible").last.tap()
    elif move == "step":
        page.locator("[data-step]").nth(what).tap()
    else:
        page.tap("[data-check]")
    expect(page.locator("#pad[aria-busy=true]")).to_have_count(0)


def keyboard(page, move, what):
    if move == "step":
        for _ in range(what + 1):
            page.keyboard.press("ArrowDown")
    elif move == "check":
        page.keyboard.press("Enter")
    else:
        page.keyboard.type("=" * (move == "digits") + str(what))
    expect(page.locator("#pad[aria-busy=true]")).to_have_count(0)


@pytest.mark.parametrize("kind", NEW)
def test_it_is_answered_by_touch_and_by_keyboard_and_a_slip_brings_help(page, ask, kind):
    for hand in touch, keyboard:
        puzzle = ask(kind)
        if hand is touch:
            inspect(page, kind)
        if hand is keyboard and kind == "every_die":
            type_line(page, puzzle.question.details["line"])
        else:
            for move in moves(puzzle.question):
                hand(page, *move)
        expect(page.locator(".review .good")).to_be_visible()
        puzzle.refresh_from_db()
        assert puzzle.points == 10

    for move in moves(ask(kind).question, slip=1):
        touch(page, *move)
    expect(page.locator(".working")).to_be_visible()
    photograph(page, f"{kind}-slip")


@pytest.mark.parametrize("kind", NEW)
def test_the_longest_questions_fit_and_a_skip_shows_the_answer(page, ask, kind):
    question = ask(kind, LONG).question
    screens = Screens(page, kind)
    screens.look("asked")
    page.tap("#stuck")
    expect(page.locator(".working")).to_be_visible()
    screens.look("stuck")
    if not page.locator(".skip-puzzle").is_visible():
        page.keyboard.press("Escape")
    page.tap(".skip-puzzle")
    answer = question.fact.result if kind == "find_slip" else question.code
    expect(page.locator(".way.shown")).to_contain_text(f"= {answer}")
    screens.look("skipped")
    assert screens.faults == []


def test_a_teacher_ticks_all_the_kinds_and_prints_them(page, teacher, classroom):
    sign_in_teacher(page, teacher)
    page.goto(reverse("practice:new_drill", args=[classroom.uid], query={"preset": "mixed"}))
    for kind in NEW:
        page.check(f"[name=kinds][value={kind}]")
    for task in "hidden code", "Which number", "Which signs", "robot’s slip", "every", "the case":
        expect(page.locator("#preview")).to_contain_text(task)
    settled(page)
    inspect(page, "drill-form-kinds")
    page.get_by_role("button", name="Set with these settings").click()
    expect(page.locator(".parts")).to_contain_text("Case notes")
    inspect(page, "drill-of-kinds")
    page.get_by_role("link", name="Print a worksheet").click()
    expect(page.locator(".exercises > li")).to_have_count(10)
    inspect(page, "worksheet-of-kinds")
    assert pages_printed(page, "worksheet-of-kinds") == 2
