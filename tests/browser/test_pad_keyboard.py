"""The pad without a finger."""

from playwright.sync_api import expect

from practice.models import Attempt
from tests.browser.acts import go_on, inspect, settled, sign_in_pupil, tap_step, type_line
from tests.practice.known_puzzle import known_puzzle


def open_puzzle(page, pupil, **more):
    puzzle = known_puzzle(pupil, **more)
    sign_in_pupil(page, pupil)
    page.goto(f"/puzzle/{puzzle.uid}/")
    return puzzle


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"Tab never reaches {selector}")


def press_foreign(page, keys):
    """Playwright's keyboard has only the keys of a US layout."""
    device = page.context.new_cdp_session(page)
    for key in keys:
        device.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "text": key})


def expect_boxes(page, *texts):
    expect(page.locator(".pad-work span")).to_have_text(list(texts))


def test_the_keyboard_alone_types_a_line_or_picks_dice(page, mia):
    open_puzzle(page, mia, dice=(7, 4, 6, 3))
    type_line(page, "7-4*6")
    expect(page.locator("#verdict")).to_contain_text("Use brackets")
    inspect(page, "puzzle-line")
    page.keyboard.press("Control+A")
    type_line(page, "(7-4)*6")
    expect(page.locator("#next")).to_be_focused()
    page.keyboard.press("Enter")
    tab_to(page, "[data-number='2']")
    page.keyboard.type("\n*318\n")
    expect(page.get_by_role("heading", name="Cracked!")).to_be_visible()


def test_enter_checks_the_step_wherever_the_focus_was_left(page, mia):
    puzzle = open_puzzle(page, mia)
    tap_step(page, 7, "-", 4, 3)
    page.click("#hint")
    settled(page)
    page.focus("#hint")
    page.keyboard.type("\n*618\n")
    expect(page.get_by_role("heading", name="Cracked!")).to_be_visible()
    puzzle.refresh_from_db()
    assert puzzle.hints == 1

    go_on(page)
    tap_step(page, 7, "-", 4, 3)
    tab_to(page, ".sign-out")
    page.keyboard.type("*618\n")
    expect(page.get_by_role("heading", name="Cracked!")).to_be_visible()


def test_numbers_of_several_digits_are_picked_and_enter_picks_again_after_backspace(page, mia):
    open_puzzle(page, mia, dice=(4, 13, 1, 6), code=58, tiles=True)
    tab_to(page, "[data-number='0']")
    page.keyboard.press("Enter")
    page.keyboard.press("Backspace")
    expect_boxes(page, "", "", "", "")
    page.keyboard.type("\n*13")
    expect_boxes(page, "4", "×", "13", "")
    for _ in range(2):
        page.keyboard.press("Backspace")
    page.keyboard.type("-1=3")
    expect_boxes(page, "4", "−", "1", "3")
    for _ in range(2):
        page.keyboard.press("Backspace")
    page.keyboard.type("*1352\n52+658\n")
    expect(page.get_by_role("heading", name="Cracked!")).to_be_visible()
    assert Attempt.objects.get().answer == "4 × 13 = 52; 52 + 6 = 58"


def test_digits_of_any_script_are_taken(page, mia):
    open_puzzle(page, mia)
    page.tap("[data-number='0']")
    press_foreign(page, "－४٣")
    expect_boxes(page, "7", "−", "4", "3")
    page.keyboard.press("Enter")
    page.tap("[data-mode]")
    press_foreign(page, "＊６")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Cracked!")).to_be_visible()
    assert Attempt.objects.get().answer == "(7−4)*6"


def test_typing_on_after_a_true_step_begins_the_next(page, mia):
    open_puzzle(page, mia, dice=(8, 4, 4), code=28)
    page.keyboard.type("8*4=32\n")
    expect(page.locator("#verdict .notice")).to_be_visible()
    page.keyboard.type("32-4=28\n")
    expect(page.get_by_role("heading", name="Cracked!")).to_be_visible()
    assert [attempt.slips for attempt in Attempt.objects.all()] == [[], []]
