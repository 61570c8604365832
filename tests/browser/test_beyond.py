"""Steps below zero and with fractions, on the pads that have a key for them."""

import pytest
from playwright.sync_api import expect

from practice.models import Attempt
from tests.browser.acts import dice_on, settled, sign_in_pupil, tap_step
from tests.browser.test_puzzle_screen import Screens
from tests.practice.known_puzzle import puzzle_about


@pytest.fixture
def ask(page, mia):
    sign_in_pupil(page, mia)

    def ask(**entry):
        page.goto(f"/puzzle/{puzzle_about(mia, **entry).uid}/")
        dice_on(page)

    return ask


def keys(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    settled(page)


def last_steps(page):
    expect(page.locator("#puzzle.over")).to_be_visible()
    last = Attempt.objects.latest("pk")
    assert last.correct
    return ["".join(step[:3]) + "=" + step[3] for step in last.steps]


def test_a_slip_below_zero_is_worked_out_on_the_number_line_and_the_result_is_used_on(page, ask):
    ask(kind="follow_plan", line="3-8+9")
    screens = Screens(page, "below-zero")
    screens.look("start")
    tap_step(page, 3, "-", 8, 5)
    expect(page.locator(".working")).to_contain_text("above 0, or below it?")
    screens.look("help")
    keys(page, "5")
    page.click(".working [data-mark]:visible")
    page.click(".working [data-count]:visible")
    screens.look("counting")
    keys(page, "-5")
    page.wait_for_timeout(450)
    page.click("[data-check]")
    expect(page.locator(".pad-work .result")).to_have_text("−5")
    page.click("[data-check]")
    expect(page.locator(".pad-number.made")).to_have_text("−5")
    page.reload()
    screens.look("onward")
    tap_step(page, "−5", "+", 9, 4)
    assert last_steps(page) == ["3-8=-5", "-5+9=4"]
    assert not screens.faults, "\n".join(screens.faults)


def test_any_equal_fraction_is_right_but_a_whole_number_is_typed_as_one(page, ask):
    ask(kind="follow_plan", line="3/2*8")
    screens = Screens(page, "fractions")
    keys(page, "3/2=2/3")
    expect(page.locator(".working")).to_contain_text("3 ÷ 2 is not 2/3")
    screens.look("help")
    keys(page, "1")
    expect(page.locator(".working header")).to_contain_text("Look at the picture")
    page.keyboard.press("Escape")
    for key in "6/4":
        page.click(f"[data-digit][value='{key}'], .pad-signs [data-mark][value='{key}']")
    page.click("[data-check]")
    expect(page.locator(".pad-number.made")).to_have_text("6/4")
    keys(page, "*8=24/2")
    expect(page.locator(".pad-coach")).to_contain_text("whole number")
    screens.look("whole")
    page.click("#stuck")
    expect(page.locator(".working")).to_contain_text("Cut 8 into 2 equal parts")
    screens.look("parts")
    keys(page, "4")
    keys(page, "12")
    page.wait_for_timeout(450)
    keys(page, "")
    keys(page, "")
    assert last_steps(page) == ["3/2=3/2", "3/2*8=12"]
    assert not screens.faults, "\n".join(screens.faults)


def test_the_pad_confirms_such_steps_itself_and_carries_them_over_to_the_line(page, ask):
    ask(kind="crack", dice=[6, 1, 2, 5], line="6/(1/2)", operations="/")
    page.click(".pad-number[value='1']")
    keys(page, "/2=2/4")
    expect(page.locator(".pad-number.made")).to_have_text("2/4")
    assert not Attempt.objects.exists()
    keys(page, "6/2/4=12")
    assert last_steps(page) == ["1/2=1/2", "6/1/2=12"]

    ask(kind="crack", dice=[9, 3, 8, 4], line="9-(3-8)", operations="-")
    screens = Screens(page, "only-minus")
    page.click(".pad-number[value='3']")
    keys(page, "-8=-5")
    page.keyboard.type("9--5")
    screens.look("second")
    page.click("[data-mode]")
    expect(page.locator(".pad-line")).to_have_value("9−(3−8)")
    keys(page, "")
    assert last_steps(page) == ["3-8=-5", "9--5=14"]

    ask(kind="crack", dice=[9, 3, 8, 4], line="9-(3-8)", operations="-")
    screens.take_hints()
    assert not screens.faults, "\n".join(screens.faults)
