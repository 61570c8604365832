from uuid import uuid4

import pytest
from django.urls import reverse

from games.models import Table
from games.tables.options import Options
from practice.models.play import GameRules
from practice.models.rewards import TicketRules
from practice.play.opening import MOST_OPEN_GAMES
from tests.cast import tablet_with
from tests.pages import unmarked
from tests.practice.play.acts import (
    HEROES,
    answer_invitation,
    ask_for_table,
    fresh,
    give_ticket,
    poll,
    steer,
    tickets,
)
from tests.tables import hurry


def seats(table):
    return [(seat.kind, seat.pupil) for seat in table.seats.all()]


def home(client, pupil):
    return client.get(reverse("practice:home", args=[pupil.uid])).text


def test_partners_guests_and_computers_mix_at_one_table(mia, ben):
    response = ask_for_table(tablet_with(mia, ben), mia, friends=[ben], guests=1, computers=1)
    table = Table.objects.get()
    assert response.url == reverse("practice:table", args=[table.uid])
    assert table.status == "playing"
    assert seats(table) == [("pupil", mia), ("pupil", ben), ("guest", None), ("computer", None)]


@pytest.mark.parametrize(
    ("fields", "message"),
    [({}, "Pick someone to play with."), ({"guests": 2, "computers": 2}, "Four can play at most.")],
)
def test_a_table_has_two_to_four_players(mia, as_mia, fields, message):
    assert message in ask_for_table(as_mia, mia, **fields).text
    assert not Table.objects.exists()


def test_pupils_choose_the_board_and_the_teacher_the_limits(classroom, mia, as_mia):
    GameRules.objects.create(classroom=classroom, operations="+-", faces=12)
    wishes = {"short": "on", "race": "on", "variants": ["return", "flip"], "faces": 6}
    ask_for_table(as_mia, mia, computers=1, **wishes)
    assert Table.objects.get().options == Options(True, ("flip", "return"), "+-", 12, True)


def test_a_double_tap_opens_one_table(mia, as_mia):
    occasion = uuid4()
    first, second = (ask_for_table(as_mia, mia, computers=1, occasion=occasion) for _ in range(2))
    assert (first.url, Table.objects.count()) == (second.url, 1)


def test_unfinished_games_do_not_pile_up(mia, as_mia):
    for _ in range(MOST_OPEN_GAMES + 1):
        response = ask_for_table(as_mia, mia, computers=1)
    assert "Finish or leave one of your games first." in response.text
    assert Table.objects.count() == response.text.count('id="running-') == MOST_OPEN_GAMES
    assert home(as_mia, mia).count("Play on") == 1


def test_the_course_resumes_its_game_against_the_computer(mia, as_mia):
    url = reverse("practice:play_computer", args=[mia.uid])
    assert as_mia.post(url).url == as_mia.post(url).url
    assert seats(Table.objects.get()) == [("pupil", mia), ("computer", None)]


def test_inviting_needs_the_teachers_leave(mia, ben, as_mia, as_ben):
    assert "not here any more" in ask_for_table(as_mia, mia, friends=[ben]).text
    assert not Table.objects.exists()


@pytest.mark.usefixtures("invitations_allowed")
class TestInvitations:
    @pytest.fixture
    def table(self, mia, ben, as_mia, as_ben):
        give_ticket(mia, ben)
        ask_for_table(as_mia, mia, HEROES, [ben])
        return Table.objects.get()

    def test_only_classmates_who_are_signed_in_can_be_invited(self, mia, as_mia, zoe, linh):
        tablet_with(linh)
        for other in (zoe, linh):
            ask_for_table(as_mia, mia, friends=[other])
        assert not Table.objects.exists()

    def test_an_invitation_spends_nothing_until_the_yes(self, table, mia, ben, as_mia, as_ben):
        assert "Mia invites you to play." in unmarked(home(as_ben, ben))
        assert answer_invitation(as_mia, table, ben, yes=True).status_code == 404
        assert (fresh(table).status, tickets(mia, ben)) == ("waiting", [0, 1])
        answer_invitation(as_ben, table, ben, yes=True)
        assert (fresh(table).status, tickets(mia, ben)) == ("playing", [0, 0])

    @pytest.mark.parametrize("how", ["declined", "cancelled", "expired", "unseen", "stopped"])
    def test_a_game_that_never_starts_gives_the_ticket_back(
        self, how, table, mia, ben, as_mia, as_ben, as_teacher
    ):
        if how == "declined":
            answer_invitation(as_ben, table, ben, yes=False)
        elif how == "cancelled":
            answer_invitation(as_mia, table, mia, yes=False)
        elif how == "stopped":
            steer(as_teacher, table, "end")
        else:
            hurry(table)
            poll(as_mia, table) if how == "expired" else home(as_mia, mia)
        answer_invitation(as_ben, table, ben, yes=True)
        assert (fresh(table).status, tickets(mia, ben)) == ("cancelled", [1, 1])
        assert "invites you" not in home(as_ben, ben)

    def test_a_yes_without_a_ticket_is_told_why(self, mia, ben, as_mia, as_ben):
        give_ticket(mia)
        ask_for_table(as_mia, mia, HEROES, [ben])
        table = Table.objects.get()
        assert "Ben needs a ticket first." in answer_invitation(as_ben, table, ben, yes=True).text
        assert fresh(table).status == "waiting"

    def test_the_rest_play_without_one_who_declines(self, mia, ben, zoe, as_mia, as_ben):
        as_zoe = tablet_with(zoe)
        ask_for_table(as_mia, mia, friends=[ben, zoe])
        table = Table.objects.get()
        answer_invitation(as_zoe, table, zoe, yes=True)
        answer_invitation(as_ben, table, ben, yes=False)
        assert fresh(table).status == "playing"
        assert list(table.seats.values_list("number", "pupil")) == [(0, mia.pk), (1, zoe.pk)]

    def test_the_home_page_hears_of_a_new_invitation(self, mia, ben, as_mia, as_ben):
        url = reverse("practice:game_calls", args=[ben.uid])
        seen = {"stamp": as_ben.get(url).context["revision"]}
        assert as_ben.get(url, seen).status_code == 204
        ask_for_table(as_mia, mia, friends=[ben])
        assert "Mia invites you" in unmarked(as_ben.get(url, seen).text)


def test_without_a_ticket_no_table_is_laid(mia, as_mia):
    assert "Mia needs a ticket first." in ask_for_table(as_mia, mia, HEROES, computers=1).text
    assert not Table.objects.exists()


def test_nobody_spends_a_tablet_partners_ticket(mia, ben):
    give_ticket(mia, ben)
    tablet = tablet_with(mia, ben)
    ask_for_table(tablet, mia, HEROES, [ben])
    assert tickets(mia, ben) == [0, 1]
    answer_invitation(tablet, Table.objects.get(), ben, yes=True)
    assert (Table.objects.get().status, tickets(mia, ben)) == ("playing", [0, 0])


def test_guests_play_wuerfelhelden_only_when_it_is_free(classroom, mia, as_mia):
    give_ticket(mia)
    assert "Guests have no tickets." in ask_for_table(as_mia, mia, HEROES, guests=1).text
    TicketRules.objects.create(classroom=classroom, mode="free")
    ask_for_table(as_mia, mia, HEROES, guests=1)
    assert (Table.objects.get().status, tickets(mia)) == ("playing", [1])


def test_an_invitation_shows_on_the_home_page_of_whoever_shares_the_tablet(
    invitations_allowed, mia, ben, zoe, as_mia
):
    tablet = tablet_with(ben, zoe)
    ask_for_table(as_mia, mia, friends=[zoe])
    page = unmarked(tablet.get(reverse("practice:home", args=[ben.uid])).text)
    assert "Mia invites Zoé to play." in page
    assert f"pupil:{zoe.pk} " in page
    assert reverse("practice:accept_invitation", args=[Table.objects.get().uid, zoe.uid]) in page


@pytest.mark.parametrize("how", ["by the host", "in time"])
def test_a_game_starts_without_those_who_do_not_answer(
    how, invitations_allowed, mia, ben, zoe, as_mia, as_ben
):
    tablet_with(zoe)
    ask_for_table(as_mia, mia, friends=[zoe, ben])
    table = Table.objects.get()
    start = reverse("practice:table_start", args=[table.uid])
    assert start not in as_mia.post(start).text
    answer_invitation(as_ben, table, ben, yes=True)
    assert start not in as_ben.post(start).text
    assert (fresh(table).status, start in poll(as_mia, table, "").text) == ("waiting", True)
    if how == "in time":
        hurry(table)
        poll(as_ben, table)
    else:
        as_mia.post(start)
    assert (fresh(table).status, [seat.name for seat in table.seats.all()]) == (
        "playing",
        ["Mia", "Ben"],
    )


def test_the_lobby_says_whom_to_ask_while_invitations_are_off(classroom, mia, as_mia):
    lobby = reverse("practice:lobby", args=[mia.uid])
    assert "Ask your teacher." in as_mia.get(lobby).text
    GameRules.objects.create(classroom=classroom, invitations=True)
    assert "Ask your teacher." not in as_mia.get(lobby).text
