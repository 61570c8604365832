"""The hint stays true of the pad, in a browser."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from practice.models import Attempt, Puzzle
from tests.browser.acts import inspect, sign_in_pupil, tap_result, tap_step
from tests.practice.known_puzzle import known_puzzle
from tests.secret_code_tables import address, table_with


@pytest.fixture
def open_puzzle(page, mia):
    def opened(**puzzle):
        sign_in_pupil(page, mia)
        page.goto(reverse("practice:puzzle", args=[known_puzzle(mia, **puzzle).uid]))
        expect(page.locator("#pad[data-phase]")).to_be_visible()
        return page.locator(".hint")

    return opened


def take(page, words):
    page.tap("#hint")
    expect(page.locator(".hint")).to_contain_text(words)
    expect(page.locator(".hint")).to_be_focused()


def rung():
    return Puzzle.objects.get(position=1).hints


def test_a_double_tap_takes_one_hint(page, open_puzzle):
    hint = open_puzzle()
    # The second tap comes as soon as the next button works.
    page.evaluate("""() => new Promise((done) => {
        const tap = () => document.getElementById("hint").click();
        document.addEventListener("htmx:afterSettle", () => done(tap()), { once: true });
        tap();
    })""")
    expect(page.locator(".htmx-request")).to_have_count(0)
    expect(hint).to_contain_text("Work backwards")
    assert rung() == 1
    take(page, "Start with")


def test_the_hint_follows_the_pad_free_and_only_while_it_is_open(page, open_puzzle):
    hint = open_puzzle()
    asked = []
    page.on("request", lambda request: "/hint/" in request.url and asked.append(request))
    tap_step(page, 7, "+", 4, 11)
    page.tap("[data-undo]")
    for words in ("Work backwards", "Start with", "Next step: 7 − 4"):
        take(page, words)
    assert len(asked) == 3
    inspect(page, "puzzle-hints")

    tap_step(page, 7, "-", 4, 3)
    expect(hint).to_have_text("Good start! 18 is more than 6. Which signs make more?")
    page.tap("[data-undo]")
    expect(hint).to_contain_text("Next step: 7 − 4")
    assert (len(asked), rung()) == (5, 3)


def test_a_dead_end_gets_one_message_and_a_reload_no_false_hint(page, open_puzzle):
    hint = open_puzzle(dice=(3, 9, 5), code=11)
    tap_step(page, 3, "+", 9, 12)
    take(page, "This will not make 11")
    expect(page.get_by_text("Go on!").locator("visible=true")).to_have_count(0)
    page.tap("[data-undo]")
    tap_step(page, 9, "-", 3, 6)
    page.reload()
    expect(hint).to_have_text("Good start! 11 is more than 6. Which signs make more?")
    assert rung() == 1


def test_enter_checks_the_step_after_a_hint(page, open_puzzle):
    hint = open_puzzle()
    tap_step(page, 7, "-", 4, 3)
    page.keyboard.press("Tab")
    page.press("#hint", "Enter")
    expect(hint).to_be_focused()
    page.keyboard.type("*618")
    page.keyboard.press("Enter")
    expect(page.locator("#next")).to_be_visible()
    assert list(Attempt.objects.values_list("correct", "hints")) == [(True, 1)]


def test_the_hint_goes_on_from_a_half_typed_line(page, open_puzzle):
    hint = open_puzzle(dice=(5, 7, 9), code=10)
    page.keyboard.type("(9-7)*")
    take(page, "What is missing to make 10?")
    take(page, "(9 − 7) × 5")
    expect(hint).not_to_contain_text("=")
    page.keyboard.type("5")
    tap_result(page, "")
    expect(page.locator("#next")).to_be_visible()


def test_at_a_table_the_hint_follows_the_steps_and_the_chosen_code(page, mia, ben):
    table = table_with(mia, ben, codes=[[7, 35], 19], roll=(1, 3, 7, 5, 7, 4))
    sign_in_pupil(page, mia)
    page.goto(address(table))
    tap_step(page, 1, "+", 3, 4)
    take(page, "You do not need your steps. Always look first. You already have 7")
    page.tap("[data-undo]")
    expect(page.locator(".hint")).to_have_text("Always look first. You already have 7!")
    page.tap("label:has([name=lane][value='1'])")
    expect(page.locator(".hint")).to_contain_text("Which times tables have 35")
    table.refresh_from_db()
    assert table.notes["hints"] == 1


def test_a_hint_taken_after_a_slip_can_be_seen_and_is_free_if_the_step_was_right(page, open_puzzle):
    hint = open_puzzle(dice=(7, 8, 3), code=56)
    tap_step(page, 7, "*", 8, 54)
    take(page, "You chose a good step")
    expect(hint).to_be_visible()
    assert rung() == 0
