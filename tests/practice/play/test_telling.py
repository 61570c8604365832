"""What pupils are told about invitations, robots, unfinished games and their own slips."""

from django.urls import reverse

from games.models import Table
from games.secret_code.race import TABLE
from games.tables.catalogue import state_of
from tests.practice.play.acts import HTMX, answer_invitation, ask_for_table, fresh, send_move
from tests.secret_code_tables import address, table_with
from tests.tables import hurry, seated


def test_the_pulse_reports_an_open_invitation(invitations_allowed, mia, ben, as_mia, as_ben):
    pulse = reverse("practice:pulse")
    for ending in (hurry, lambda table: answer_invitation(as_ben, table, ben, yes=False)):
        ask_for_table(as_mia, mia, friends=[ben])
        table = Table.objects.last()
        assert as_ben.get(pulse).json() == {"invited": address(table)}
        assert as_mia.get(pulse).status_code == 204
        ending(table)
        assert as_ben.get(pulse).status_code == 204


def test_robots_are_counted_from_one(mia, ben):
    seats = seated(mia, ben, "easy", "easy").seats.all()
    assert [seat.name for seat in seats][2:] == ["Robo 1", "Robo 2"]


def test_the_lobby_lists_unfinished_games_under_the_choices_and_its_own_game_first(mia, as_mia):
    heroes, code = seated(mia, "guest", game="wuerfelhelden"), seated(mia, "guest", short=True)
    page = as_mia.get(reverse("practice:lobby", args=[mia.uid]), {"game": "wuerfelhelden"}).text
    order = [reverse("practice:today", args=[mia.uid]), address(heroes), address(code), "0 / 5"]
    assert sorted(order, key=page.index) == order


def test_a_wrong_race_answer_is_followed_by_the_right_one(mia, as_mia):
    table = seated(mia, "guest", race=True)
    send_move(as_mia, table)
    for wrong in (True, False):
        table = fresh(table)
        factor = state_of(table).runners[0].question
        form = {"version": table.version, "number": (factor + wrong) * TABLE}
        page = as_mia.post(address(table, "move"), form, headers=HTMX).text
        assert (f"The right answer: {factor} × 7 = {factor * TABLE}" in page) == wrong


def test_a_code_that_one_die_showed_is_named_as_that(mia, as_mia):
    table = table_with(mia, "guest", codes=[3, 19], roll=(3, 9))
    page = as_mia.post(address(table, "give_up"), {"version": table.version}, headers=HTMX).text
    assert "There was a way with one die: 3" in page


def test_a_crack_is_praised_before_a_shorter_way_is_shown(mia, as_mia):
    table = table_with(mia, "guest", codes=[4, 19], roll=(6, 2, 4))
    form = {"version": table.version, "answer": "6-2"}
    as_mia.post(address(table, "crack"), form, headers=HTMX)
    assert "Well done! One die works too: 4" in as_mia.get(address(table)).text


def test_home_offers_the_latest_unfinished_game_of_each_kind(mia, as_mia):
    tables = [seated(mia, "guest", game=game) for game in ("wuerfelhelden", *["secret_code"] * 2)]
    home = as_mia.get(reverse("practice:home", args=[mia.uid])).text
    assert [address(table) in home for table in tables] == [True, False, True]


def test_a_pupil_is_not_told_in_private_whether_their_own_roll_is_cracked(mia, as_mia):
    table = table_with(mia, "easy", codes=[18, 19], roll=(2, 9))
    form = {"version": table.version, "answer": "9*2"}
    assert "You cracked" not in as_mia.post(address(table, "try"), form, headers=HTMX).text
