import random
from dataclasses import replace
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from classrooms.models import Pupil
from games.models import Table
from games.tables.catalogue import state_of
from games.wuerfelhelden.computer import Level, choose
from games.wuerfelhelden.moves import Reroll
from games.wuerfelhelden.state import Lead
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.models.play import GameRules
from practice.play.moves import call_last_round, do_what_is_due
from practice.rewards.accounts import account_of
from practice.rewards.ledger import grant_tickets
from tests.browser.acts import crack_puzzle, inspect, off_screen, sign_in_pupil, sign_in_teacher
from tests.games.wuerfelhelden.seating import table_showing
from tests.games.wuerfelhelden.table import NINE, game, rolled, turns, with_player
from tests.tables import hurry


@pytest.fixture(autouse=True)
def _computers_hurry(settings):
    settings.COMPUTER_PACE = 0.01


def newest_state():
    return state_of(Table.objects.get())


def press(page, move):
    """Makes a move, and waits for the tray that answers it."""
    button = page.locator(f".tray [value={move}]:enabled")
    button.wait_for()
    tray = page.locator("form.tray").get_attribute("data-keep")
    button.tap()
    expect(page.locator(f".tray[data-keep='{tray}']")).to_have_count(0)


def play_turn(page):
    """Rolls twice at most, as the strong computer player would begin."""
    press(page, "roll")
    move = choose(newest_state(), Level.STRONG, random.Random())
    if isinstance(move, Reroll):
        for position in move.positions:
            page.tap(f"[name=die][value='{position}']")
        press(page, "reroll")
    press(page, "keep")


def let_the_computer_play(page):
    """Without the pauses that are meant for children."""
    while (table := Table.objects.get()).due_at and table.is_open:
        hurry(table)
        do_what_is_due(table=Table.objects.get())
    page.evaluate("window.dispatchEvent(new Event('online'))")


def sit_down(page, pupil, table):
    sign_in_pupil(page, pupil)
    page.goto(f"/table/{table.uid}/")


def test_from_a_drill_to_a_ticket_to_the_last_poster_and_the_album(page, mia, classroom):
    drill = set_drill(classroom=classroom, title="Sums", mix=PRESETS["plus-minus"].mix)
    sign_in_pupil(page, mia)
    expect(page.get_by_text("10 more stamps for a ticket")).to_be_visible()
    page.click(f"form[action*='{drill.uid}'] button")
    for number in range(10):
        expect(page.locator(".ticket-meter")).to_contain_text(f"{10 - number} more stamp")
        crack_puzzle(page)
    expect(page.locator(".ticket-card")).to_contain_text("You earned a ticket!")
    inspect(page, "ticket-earned")

    page.get_by_role("link", name="Play Würfelhelden").click()
    page.get_by_label("Short game").check()
    page.get_by_role("button", name="Start for a ticket").click()
    page.get_by_text("How to play").click()
    expect(page.get_by_text("Swords catch villains")).to_be_visible()
    inspect(page, "heroes-rules")
    assert account_of(mia).tickets == 0
    page.get_by_text("Let’s play!").click()
    let_the_computer_play(page)
    while not newest_state().over:
        play_turn(page)
        let_the_computer_play(page)
    expect(page.locator("#ending .last-catch")).to_contain_text("wins 15 coins")
    inspect(page, "heroes-end")

    page.get_by_text("Mia’s album").click()
    expect(page.locator(".album .poster")).to_have_count(len(newest_state().players[0].caught))
    inspect(page, "album")


def test_two_pupils_play_on_two_devices(new_page, mia, ben, classroom):
    GameRules.objects.create(classroom=classroom, invitations=True)
    grant_tickets(pupils=[mia, ben], count=1, occasion=uuid4())
    pages = hers, his = new_page(), new_page()
    sign_in_pupil(his, ben)
    sign_in_pupil(hers, mia)
    hers.click("#play")
    hers.get_by_role("link", name="Würfelhelden").click()
    hers.get_by_label("Ben").check()
    hers.check("[name=computers][value='0']")
    hers.get_by_role("button", name="Start for a ticket").click()
    his.get_by_role("button", name="Yes, for a ticket").click()
    for page in pages:
        expect(page.locator(".tray .coach")).to_be_visible()
    assert (account_of(mia).tickets, account_of(ben).tickets) == (0, 0)

    for _ in range(2):
        seat = newest_state().seat
        player, watcher = pages[seat], pages[1 - seat]
        press(player, "roll")
        dice = player.locator(".tray-dice img").evaluate_all("all => all.map(die => die.alt)")
        for position, name in enumerate(dice):
            expect(watcher.locator(".tray-dice img").nth(position)).to_have_attribute("alt", name)
        expect(watcher.locator(".tray button")).to_have_count(0)
        press(player, "keep")
        expect(watcher.locator(".last-turn")).to_contain_text(["Mia", "Ben"][seat])

    playing = pages[newest_state().seat]
    press(playing, "roll")
    playing.tap("[name=die][value='1']")
    call_last_round(table=Table.objects.get())
    expect(playing.locator("#last-round")).to_be_visible()
    expect(playing.locator("[name=die][value='1']")).to_be_checked()
    press(playing, "keep")
    play_turn(pages[newest_state().seat])
    expect(hers.locator("#ending h2")).to_have_text(his.locator("#ending h2").inner_text().strip())


def test_a_turn_and_a_catch_by_keyboard_alone(page, mia):
    # Three white dice cannot beat ten swords, so Mia's poster is safe.
    state = replace(game(2, starter=1), round=2, lead=Lead(seat=0, swords=10, survived=1))
    sit_down(page, mia, table_showing(state, mia, "guest"))
    said = page.locator("#announcer")
    while page.evaluate("document.activeElement.value") != "roll":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(said).to_contain_text("Roll 1 of 3. White die:")
    expect(page.locator("[name=die]").first).to_be_focused()
    first_roll = newest_state().roll
    for key in ("Enter", "ArrowRight", "Space", "1", "3", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(said).to_contain_text("Roll 2 of 3")
    assert Table.objects.get().moves.last().data["positions"] == [1, 2]
    assert newest_state().roll[0] == first_roll[0]
    expect(page.locator(".rolling")).to_have_count(2)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(said).to_contain_text("Mia caught Sock Bandit and wins 5 coins! Your turn, Mia!")
    expect(page.get_by_role("button", name="Roll!")).to_be_focused()
    inspect(page, "heroes-catch")


def test_a_first_turn_is_played_by_following_the_arrows(page, mia):
    sit_down(page, mia, table_showing(rolled(game(2), "13c"), mia, "guest"))
    inspect(page, "heroes-guided")
    for die in page.locator(".pointed [name=die]").all():
        die.tap()
    expect(page.locator(".coach")).to_have_text("Now roll them again!")
    expect(page.locator("button.pointed")).to_have_attribute("value", "reroll")
    press(page, "reroll")
    assert Table.objects.get().moves.last().data["positions"] == [0, 2]


def test_a_turn_fits_small_screens_in_german_and_larger_type(page, mia, ben):
    Pupil.objects.update(language="de")
    crowded = turns(game(4), "333", "cgg", "ccg", "1c1", "ggg", "32c21", "ccgc", "1cg")
    states = {
        "first": rolled(game(4), "13c"),
        "catch": turns(game(4), "333", "cgg", "ccg", "1c1"),
        "nine": rolled(with_player(crowded, 0, in_play=NINE), "3cg2gx3cx"),
    }
    sign_in_pupil(page, mia)
    faults = []
    for name, state in states.items():
        page.goto(f"/table/{table_showing(state, mia, ben, 'easy', 'strong').uid}/")
        faults += off_screen(page, f"heroes-{name}", ".hero, .hunt .poster, .tray, .tray button")
    call_last_round(table=Table.objects.latest("pk"))
    expect(page.locator("#last-round")).to_be_visible()
    faults += off_screen(page, "heroes-last-round", ".tray button")
    assert not faults, "\n".join(faults)
    inspect(page, "heroes-table")


def test_no_arrow_covers_words_and_no_button_is_cut_by_the_screens_edge(page, mia):
    sit_down(page, mia, table_showing(rolled(game(2), "23g"), mia, "guest"))
    assert not off_screen(page, "heroes-keep", ".coach, .tray button")
    arrow_top = "button => parseFloat(getComputedStyle(button, '::after').top)"
    assert page.locator("button.pointed").evaluate(arrow_top) > 0
    for height in (600, 640, 700, 720, 768):
        page.set_viewport_size({"width": 1024, "height": height})
        box = page.locator("#ways-out").bounding_box()
        assert not box["y"] < height < box["y"] + box["height"], height


def test_a_teacher_gives_tickets_to_the_class(page, teacher, classroom):
    sign_in_teacher(page, teacher)
    page.goto(f"/teach/class/{classroom.uid}/rewards/")
    page.get_by_role("button", name="Give tickets").click()
    expect(page.locator("main")).to_contain_text("Everyone got 1 ticket.")
    inspect(page, "class-tickets")
