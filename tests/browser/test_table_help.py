"""Help, hints and exploring at a table of Secret Code, on the smallest screens."""

import pytest
from playwright.sync_api import expect

from games.arithmetic.facts import Fact
from tests.browser.acts import inspect, sign_in_pupil, tap_result, tap_step
from tests.secret_code_tables import address, table_with

SMALL = {"tablet": {"width": 1024, "height": 600}, "phone": {"width": 360, "height": 640}}


def sit_down(new_page, pupil, table, screen):
    page = new_page(size=SMALL[screen])
    sign_in_pupil(page, pupil)
    page.goto(address(table))
    return page


def all_in_view(page, *parts):
    for part in parts:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def work_through_the_help(page):
    while fact := page.locator(".working-step:visible").get_attribute("data-fact"):
        tap_result(page, Fact.read(fact).result)
    page.click(".working [data-close]")


@pytest.mark.parametrize("screen", SMALL)
def test_a_slip_brings_help_on_ones_own_turn_and_in_a_private_try(new_page, mia, ben, screen):
    table = table_with(mia, ben, codes=[[17, 18], 19], roll=(9, 8, 7, 2, 1, 5))
    playing, waiting = (sit_down(new_page, pupil, table, screen) for pupil in (mia, ben))
    all_in_view(playing, "#choice", "[data-check]", "#hint", "#stuck", "#end-turn")
    tap_step(playing, 9, "*", 2, 16)
    all_in_view(playing, "#choice", ".working", "[data-check]")
    inspect(playing, f"table-slip-{screen}")

    for key in (".pad-number[value='8']", "[data-sign][value='×']", ".pad-number[value='7']"):
        waiting.click(key)
    all_in_view(waiting, "#try .codes", "[data-check]", "#stuck")
    waiting.click("#stuck")
    all_in_view(waiting, "[data-working='8*7']", "[data-check]")
    inspect(waiting, f"table-try-stuck-{screen}")

    work_through_the_help(playing)
    tap_result(playing, 18)
    expect(waiting.locator(".play.latest")).to_contain_text("Mia cracked the 18!")
    expect(waiting.locator("[data-working='8*7']")).to_be_visible()
    assert [attempt.helped for attempt in mia.attempts.all()] == [[], ["9*2"]]
    work_through_the_help(waiting)
    tap_result(waiting, 56)
    tap_step(waiting, 9, "*", 2, 18)
    assert ben.attempts.get().helped == ["8*7"]


@pytest.mark.parametrize("screen", SMALL)
def test_the_hint_and_the_watchers_follow_the_pad(new_page, mia, ben, screen):
    table = table_with(mia, ben, codes=[7, 19], roll=(1, 3, 7, 5, 7, 4))
    playing, waiting = (sit_down(new_page, pupil, table, screen) for pupil in (mia, ben))
    waiting.click("[data-stop-trying]")
    seen = waiting.locator(".watching .steps")
    tap_step(playing, 1, "+", 3, 4)
    expect(seen).to_have_text("1 + 3 = 4")
    playing.click("#hint")
    expect(playing.locator(".hint")).to_contain_text("You already have 7")
    all_in_view(playing, "#choice", ".hint", ".pad-numbers", "[data-check]")
    inspect(playing, f"table-hint-{screen}")
    playing.click("[data-mode]")
    expect(seen).to_have_text("")
    playing.reload()
    playing.click("[data-mode]")
    expect(seen).to_have_text("1 + 3 = 4")
    while playing.locator(".pad-steps li").count():
        playing.click("[data-undo]")
    expect(seen).to_have_text("")
    expect(playing.locator(".hint")).not_to_contain_text("your steps")
    assert not mia.attempts.exists()


def test_at_a_fork_the_hint_follows_the_pad_and_the_tapped_code(new_page, mia, ben):
    table = table_with(mia, ben, codes=[[17, 18], 19], roll=(9, 8, 7, 2, 1, 5))
    page = sit_down(new_page, mia, table, "tablet")
    page.click("[name=lane][value='1']")
    page.click("#hint")
    expect(page.locator(".hint")).to_contain_text("18")
    page.click("[name=lane][value='0']")
    expect(page.locator(".hint")).to_contain_text("17")
    tap_step(page, 9, "-", 8, 1)
    expect(page.locator(".hint [data-dead-end]")).to_be_visible()
    inspect(page, "table-fork")
    while page.locator(".pad-steps li").count():
        page.click("[data-undo]")
    expect(page.locator(".hint [data-dead-end]")).to_have_count(0)
    table.refresh_from_db()
    assert table.notes["hints"] == 1


def test_an_update_moves_agents_and_lasers_and_leaves_the_museum_standing(new_page, mia, ben):
    table = table_with(mia, ben, codes=[18, 19], roll=(9, 8, 7, 2, 1, 5))
    playing, waiting = (sit_down(new_page, pupil, table, "tablet") for pupil in (mia, ben))
    tap_step(playing, 9, "*", 2, 18)
    for page in (playing, waiting):
        expect(page.locator(".barrier.out .code")).to_have_text("18")
        expect(page.locator(".barrier.ahead .code")).to_have_text("19")
        expect(page.locator(".token.fox")).to_have_attribute("data-passed", "1")
        expect(page.locator(".museum .pediment")).to_be_visible()
        expect(page.locator("#how-to-play")).to_contain_text("Used dice are out")


def test_being_stuck_twice_offers_to_end_the_turn_and_tells_the_teacher(new_page, mia, ben):
    table = table_with(mia, ben, codes=[17, 19], roll=(9, 8, 7, 2, 1, 5))
    page = sit_down(new_page, mia, table, "phone")
    page.click("#stuck")
    page.get_by_role("button", name="I will try").click()
    with page.expect_response(f"**/{mia.uid}/still-stuck/"):
        page.click("#stuck")
    expect(page.locator(".working-words")).to_have_text("Still stuck? Ask your teacher.")
    with page.expect_response(lambda reply: "give-up" in reply.url):
        page.locator(".working").get_by_role("button", name="End my turn").click()
    assert mia.attempts.get().action == "give_up"


def test_the_notice_of_an_absence_stays_in_the_top_bar_in_large_german(new_page, mia, ben):
    ben.large_type, ben.language = True, "de"
    ben.save()
    table = table_with(mia, ben, codes=[17, 19], roll=(9, 8, 7, 2, 1, 5))
    page = sit_down(new_page, ben, table, "phone")
    expect(page.locator("#absences .button")).to_have_text("Roboter spielen lassen")
    assert page.locator("#absences").bounding_box()["height"] < 80
