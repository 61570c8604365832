"""A teacher starts games for the class, and watches them on the projector."""

from django.urls import reverse
from playwright.sync_api import expect

from classrooms.models import Pupil
from games.models import Table
from games.tables.catalogue import all_games, turn_at
from practice.models.play import GameRules
from practice.play.leaving import end_table
from practice.play.moves import call_last_round, skip_turn
from tests.browser.acts import PROJECTOR, dice_on, inspect, sign_in_pupil, sign_in_teacher
from tests.practice.play.acts import at_first_seat, fresh, give_ticket, leave_alone, play_out


def test_play_now_brings_tablets_to_their_tables(new_page, teacher, classroom, mia, ben):
    zoe, emre = Pupil.objects.filter(first_name__in=["Zoé", "Emre"]).order_by("-name")
    desk, shared, own = new_page(), new_page(), new_page()
    desk.on("dialog", lambda dialog: dialog.accept())
    sign_in_pupil(shared, mia)
    sign_in_pupil(shared, ben)
    sign_in_pupil(own, emre)
    sign_in_teacher(desk, teacher)
    desk.goto(reverse("practice:class_games", args=[classroom.uid]))

    desk.get_by_label("Emre").uncheck()
    sign_in_pupil(own, zoe)
    expect(desk.get_by_label("Zoé")).to_be_checked()
    expect(desk.get_by_label("Emre")).not_to_be_checked()
    desk.get_by_label("Short board").check()
    desk.get_by_role("button", name="Play now").click()

    expect(desk.locator("#main").get_by_text("1 table has started")).to_be_visible()
    table = Table.objects.get()
    assert {seat.pupil for seat in table.seats.all()} == {mia, ben, zoe}
    for tablet in (shared, own):
        tablet.wait_for_url(f"**/table/{table.uid}/")

    # What a child is entering outlives an update of the page around it.
    while table.seats.get(number=turn_at(table)).pupil != zoe:
        skip_turn(table=table, version=table.version)
    expect(own.locator(f"#said-{table.version}")).to_be_attached()
    own.click("#roll")
    dice_on(own)
    own.keyboard.type("3+")
    call_last_round(table=table)
    expect(own.locator("#last-round")).to_be_visible()
    own.keyboard.type("4")
    expect(own.locator(".pad-line")).to_have_value("3+4")

    desk.get_by_text("Step in").click()
    desk.get_by_role("button", name="Computer plays for Mia").click()
    expect(desk.get_by_role("button", name="Mia is back")).to_be_visible()
    inspect(desk, "class-games")
    shared.get_by_role("button", name="I’m back").click()
    expect(desk.get_by_role("button", name="Computer plays for Mia")).to_be_visible()

    desk.set_viewport_size(PROJECTOR)
    desk.get_by_role("link", name="Projector").click()
    expect(desk.locator(".lane", has_text="Mia")).to_be_visible()
    desk.get_by_role("link", name="Show agent names").click()
    expect(desk.locator(".lane", has_text="Agent Fox")).to_be_visible()
    play_out(fresh(table))
    expect(desk.locator(".finished")).to_be_visible()
    expect(desk.get_by_text("Mia")).to_have_count(0)
    inspect(desk, "projector")
    expect(own.get_by_role("link", name="New game")).to_be_visible()


def test_a_pupil_invites_a_classmate_to_a_game_the_teacher_set(
    new_page, teacher, classroom, mia, ben
):
    GameRules.objects.create(classroom=classroom, invitations=True)
    desk, hers, his = new_page(), new_page(), new_page()
    sign_in_teacher(desk, teacher)
    desk.goto(reverse("practice:new_set_game", args=[classroom.uid]))
    inspect(desk, "new-set-game")
    desk.get_by_label("Short board").check()
    desk.get_by_role("button", name="Set this game").click()
    desk.wait_for_url("**/set-game/*/")
    inspect(desk, "set-game")

    sign_in_pupil(his, ben)
    sign_in_pupil(hers, mia)
    hers.goto(reverse("practice:lobby", args=[mia.uid]))
    hers.get_by_text("Change the rules").click()
    inspect(hers, "lobby")
    hers.get_by_role("link", name="Your teacher set a game").click()
    hers.get_by_label("Ben").check()
    expect(hers.locator("[name=computers]:checked")).to_have_value("0")
    hers.get_by_role("button", name="Start the game").click()
    expect(hers.get_by_text("Invited…")).to_be_visible()
    inspect(hers, "waiting-room")

    his.goto(reverse("practice:course_map", args=[ben.uid]))
    expect(his.get_by_role("link", name="You are invited to a game.")).to_be_visible()
    inspect(his, "invited-elsewhere")
    his.get_by_role("button", name="Close").click()
    expect(his.locator("#invitation")).to_be_hidden()
    his.goto(reverse("practice:home", args=[ben.uid]))
    expect(his.locator("#game-calls").get_by_text("Mia invites you to play.")).to_be_visible()
    inspect(his, "invited")
    his.get_by_role("button", name="Yes, I’m in").click()
    for tablet in (hers, his):
        expect(tablet.locator("#table[data-status=playing]")).to_be_visible()
    assert Table.objects.get().options.short


def test_a_stuck_table_shows_to_the_teacher_and_on_the_players_home_page(
    new_page, teacher, classroom, mia, ben
):
    table = at_first_seat(mia, ben, game="secret_code")
    leave_alone(table, 130)
    desk, hers = new_page(), new_page()
    sign_in_pupil(hers, mia)
    expect(hers.locator(".who-waits")).to_have_text("Waiting for you: Ben")
    inspect(hers, "home-awaited")
    sign_in_teacher(desk, teacher)
    desk.goto(reverse("practice:class_games", args=[classroom.uid]))
    expect(desk.locator(".stuck")).to_contain_text("Waiting for Mia: 2 min")
    inspect(desk, "class-games-stuck")
    hers.get_by_role("link", name="Play on").click()
    expect(desk.locator(".stuck")).to_have_count(0)
    expect(desk.get_by_label("Mia Playing")).not_to_be_checked()
    end_table(table=table)
    expect(desk.get_by_label("Mia", exact=True)).to_be_checked()


def test_each_games_start_button_is_in_view(page, mia):
    give_ticket(mia)
    sign_in_pupil(page, mia)
    for game in all_games():
        page.goto(f"{reverse('practice:lobby', args=[mia.uid])}?game={game}")
        for width, height in ((1024, 600), (360, 640)):
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(".go button")).to_be_in_viewport(ratio=0.99)
    inspect(page, "lobby-for-a-ticket")
