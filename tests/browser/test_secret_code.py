import re

from playwright.sync_api import expect

from games.arithmetic.calculation import ALL
from games.secret_code.hindsight import easiest_code
from practice.models import Attempt
from practice.play.moves import skip_turn
from tests.browser.acts import (
    crack,
    dice_on,
    inspect,
    off_screen,
    sign_in_pupil,
    tap_step,
    type_line,
)
from tests.practice.play.acts import leave_alone
from tests.secret_code_tables import address, state_at, table_with
from tests.tables import seated

UPRIGHT = {"width": 768, "height": 1024}


def sit_down(page, pupil, table):
    sign_in_pupil(page, pupil)
    page.goto(address(table))
    return page


def version_on(page):
    return page.locator(".heist").get_attribute("data-version")


def make_a_move(page):
    """From what the screen shows alone: roll, tap the shortest way, or end the turn."""
    version = version_on(page)
    if page.locator("#roll").count():
        page.click("#roll")
    elif page.locator("#turn-over").count():
        page.click("#turn-over")
    else:
        codes = map(int, page.locator("#choice .code-tile").all_text_contents())
        if not crack(page, easiest_code(dice_on(page), list(codes), ALL)):
            page.click("#end-turn")
            page.click("#end-turn")
    expect(page.locator(".heist")).not_to_have_attribute("data-version", version)


def test_two_browsers_play_a_whole_game_to_the_mask(new_page, mia, ben):
    table = seated(mia, ben, short=True)
    pages = [sit_down(new_page(), pupil, table) for pupil in (mia, ben)]
    inspect(pages[state_at(table).seat], "secret-code-start")
    while not (state := state_at(table)).over:
        page = pages[state.seat]
        expect(page.locator(".heist")).to_have_attribute("data-version", str(table.version))
        make_a_move(page)

    assert all(map(state.has_mask, state.winners))
    for page, pupil, route in zip(pages, (mia, ben), state.routes, strict=True):
        expect(page.locator(".own-review h2")).to_contain_text(pupil.name)
        expect(page.locator(".cracked-codes .code-tile")).to_have_count(len(route))
        expect(page.locator(".heist h1")).to_contain_text((mia, ben)[state.winners[0]].name)
        assert pupil.attempts.filter(action="calculation", correct=True).count() == len(route)
    expect(pages[0].locator("#what-next")).to_be_in_viewport(ratio=0.99)
    assert off_screen(pages[0], "code-end", ".winners, .own-review h2, #what-next") == []
    inspect(pages[0], "secret-code-end")


def test_a_pupil_races_and_plays_the_computer_with_all_three_variants(page, mia, settings):
    settings.COMPUTER_PACE = 0
    variants = ("flip", "one-roll", "return")
    table = seated(mia, "strong", short=True, variants=variants, race=True)
    sit_down(page, mia, table).click("#go")
    inspect(page, "secret-code-race")
    for answered in range(1, 4):
        factor = int(page.locator(".question").inner_text().split()[0])
        page.click(f".answers [value='{7 * factor}']")
        expect(page.locator(".runners")).to_contain_text(f"{answered} of {answered} right")

    mine_or_over = page.locator("#roll, #cracking, #turn-over, .own-review")
    while True:
        expect(mine_or_over).to_be_visible()
        if page.locator(".own-review").count():
            break
        make_a_move(page)

    state = state_at(table)
    assert {len(state.routes[winner]) for winner in state.winners} == {10}
    assert page.locator(".museum .loot").count() == sum(map(state.has_mask, (0, 1)))
    shown = page.locator(".museum .code text:not(.back)").all_text_contents()
    assert shown == [str(tile.up) for stage in state.stages for tile in stage]
    assert set(Attempt.objects.values_list("pupil", flat=True)) == {mia.pk}


def test_a_turn_by_keyboard_alone_is_announced(page, mia, ben):
    table = table_with(mia, ben, codes=[[18, 18], 19], roll=(9, 2, 7, 4), variants=["one-roll"])
    sit_down(page, mia, table)
    said = page.locator("#announcer")
    expect(said).to_contain_text("Dice: 9, 2, 7, 4. Codes to choose from: 18, 18.")
    tab_to(page, "[name=lane]")
    page.keyboard.press("ArrowRight")
    type_line(page, "9x2")
    expect(said).to_contain_text("Mia cracked the 18! 9 × 2 = 18.")
    tab_to(page, "#end-turn")
    page.keyboard.press("Enter")
    expect(said).to_have_text(re.compile("Mia ended the turn.*can’t find a way.*Ben is playing"))
    assert state_at(table).routes[0] == (1,)

    skip_turn(table=table, version=table.version)
    expect(page.locator("#roll")).to_be_focused()
    page.keyboard.press("Enter")
    assert len(dice_on(page)) == 6


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_waiting_player_works_on_the_same_roll_until_his_own_turn(new_page, mia, ben):
    codes = [[17, 18], 19, 20]
    table = table_with(mia, ben, codes=codes, roll=(9, 8, 7, 2, 1, 5), variants=["one-roll"])
    playing = sit_down(new_page(reduced_motion="no-preference"), mia, table)
    waiting = sit_down(new_page(), ben, table)
    expect(waiting.locator("#try h2")).to_contain_text("Your agent does not move.")
    assert dice_on(waiting) == [9, 8, 7, 2, 1, 5]
    tap_step(waiting, 9, "+", 7, 16)
    playing.click(".barrier.ahead[data-lane='1'] .code")
    expect(playing.locator("[name=lane][value='1']")).to_be_checked()
    tap_step(playing, 9, "+", 7, 16)
    expect(waiting.locator(".watching [id^=step-]")).to_have_count(1)
    expect(waiting.locator(".watching [id^=step-]")).to_be_hidden()

    tap_step(playing, 16, "+", 2, 18)
    expect(waiting.locator("#announcer")).to_have_text("Mia cracked the 18!")
    expect(waiting.locator(".play.latest .steps")).to_be_hidden()
    expect(waiting.locator("#try .pad-steps")).to_have_text("9 + 7 = 16")
    expect(waiting.locator(".play-side .code-tile:visible")).to_have_text(["17", "18"])
    for told in (".heist h1", ".play.latest", "[data-check]"):
        expect(waiting.locator(told)).to_be_in_viewport(ratio=0.99)
    inspect(waiting, "secret-code-trying")
    tap_step(waiting, 16, "+", 2, 18)
    expect(waiting.locator("#verdict")).to_contain_text("That counts as practice.")
    assert (ben.attempts.get().correct, state_at(table).routes[1]) == (True, ())

    expect(waiting.locator("#try .code-tile")).to_have_text(["19"])
    tap_step(waiting, 8, "+", 5, 13)
    skip_turn(table=table, version=table.version)
    expect(waiting.locator("#roll")).to_be_visible()
    expect(waiting.locator("#pad")).to_have_count(0)


def test_a_watcher_sees_steps_come_and_go_and_cannot_copy_them(new_page, mia, ben):
    table = table_with(mia, ben, codes=[18, 19], roll=(9, 8, 7, 2, 1, 5))
    playing, waiting = (sit_down(new_page(), pupil, table) for pupil in (mia, ben))
    waiting.get_by_role("button", name="Just watch").click()
    seen = waiting.locator(".watching [id^=step-]:visible")
    tap_step(playing, 9, "+", 7, 16)
    tap_step(playing, 8, "-", 5, 3)
    expect(seen).to_have_text(["9 + 7 = 16", "8 − 5 = 3"])
    playing.click("[data-undo]")
    expect(seen).to_have_text(["9 + 7 = 16"])
    inspect(waiting, "secret-code-watching")
    waiting.reload()
    tap_step(waiting, 9, "+", 7, 16)
    tap_step(waiting, 16, "+", 2, 18)
    expect(waiting.locator("#verdict")).to_contain_text("you saw that way")
    assert not ben.attempts.exists()


def tap_twice(page, selector, *, between):
    """As on a touch screen, which counts no clicks. Time stands still for the two."""
    box = page.locator(selector).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.mouse.click(*spot)
    expect(between).to_be_visible()
    assert page.evaluate("([x, y]) => !document.elementFromPoint(x, y).closest('#table')", spot)
    page.mouse.click(*spot)
    page.clock.resume()


def test_a_double_tap_is_one_action_and_a_last_die_needs_one_tap(page, mia):
    table = table_with(mia, "guest", codes=[18, 19], roll=(9, 2, 4), variants=["one-roll"])
    page.clock.install()
    sit_down(page, mia, table)
    tap_twice(page, "#end-turn", between=page.get_by_role("button", name="Sure? Tap again"))
    expect(page.locator("#end-turn")).to_have_text("Sure? Tap again")
    tap_step(page, 9, "*", 2, 18)
    expect(page.locator("#turn-over")).to_be_visible()
    inspect(page, "secret-code-last-die")
    tap_twice(page, "#turn-over", between=page.locator("#roll"))
    tap_twice(page, "#roll", between=page.locator("#cracking"))
    expect(page.locator("#pad")).to_have_attribute("data-phase", "first")
    assert (state_at(table).seat, table.version) == (1, 4)


def test_an_idle_player_is_asked_and_then_a_robot_plays_for_her(new_page, mia, ben, settings):
    settings.COMPUTER_PACE = 1000
    table = table_with(mia, ben, codes=[18, 19], roll=(9, 8, 7, 2, 1, 5))
    playing = new_page()
    playing.clock.install()
    sit_down(playing, mia, table)
    for answered_by_itself in (True, False):
        with playing.expect_response("**/here/"):
            playing.clock.fast_forward(46_000)
            if not answered_by_itself:
                expect(playing.get_by_text("Still there?").first).to_be_visible()
                playing.click("h1")
    playing.close()

    waiting = new_page()
    sign_in_pupil(waiting, ben)
    leave_alone(table, 58)
    waiting.goto(address(table))
    expect(waiting.locator("#absences")).to_contain_text("Mia seems to be away.")
    inspect(waiting, "table-idle")
    waiting.get_by_role("button", name="Let a robot play").click()
    expect(waiting.locator(".heist h1")).to_have_text("Robo for Mia is playing")
    inspect(waiting, "table-stand-in")
    waiting.get_by_role("button", name="Faster").click()
    expect(waiting.locator("#roll")).to_be_visible()


def test_board_and_pad_are_both_in_view_on_a_tablet_either_way_up(page, mia, ben):
    codes = [18, 3, [4, 5], [6, 7], 8, [9, 10], [11, 12], 13, [14, 15], 16]
    table = table_with(
        mia, ben, "easy", "guest", codes=codes, roll=(9, 8, 7, 2, 1, 5), variants=["one-roll"]
    )
    sit_down(page, mia, table)
    type_line(page, "9+7+2")
    expect(page.locator(".notes")).to_contain_text("works with just 2 dice")
    tap_step(page, 8, "-", 1, 7)
    page.click("#hint")
    expect(page.locator(".hint")).to_be_visible()
    inspect(page, "secret-code-cracking")
    for size in (page.viewport_size, UPRIGHT):
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")
        for part in (".museum", ".pad-numbers", "[data-check]", ".hint", "#end-turn"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_small_phone_shows_code_dice_hint_and_keys_and_one_tap_ends_no_turn(new_page, mia, ben):
    table = table_with(mia, ben, codes=[[53, 59], 19], roll=(9, 8, 7, 2, 1, 5))
    page = sit_down(new_page(size={"width": 360, "height": 640}), mia, table)
    page.click("#end-turn")
    expect(page.locator("#end-turn")).to_have_text("Sure? Tap again")
    while page.locator("#hint").count():
        with page.expect_response("**/hint/"):
            page.click("#hint")
        expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
        for part in ("#choice", ".hint", ".pad-numbers", "[data-check]"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#end-turn")).to_have_text("End my turn")
    assert state_at(table).seat == 0

    table = seated(mia, "guest")
    page.goto(address(table))
    expect(page.locator("#roll")).to_be_in_viewport(ratio=0.99)
    inspect(page, "secret-code-small-phone")
