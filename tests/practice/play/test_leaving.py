import pytest
from django.urls import reverse

from games.models import Table
from games.tables.catalogue import state_of, turn_at
from games.tables.log import history
from practice.play.moves import skip_turn
from practice.play.play_now import call_back
from tests.pages import unmarked
from tests.practice.play.acts import (
    HEROES,
    answer_invitation,
    ask_for_table,
    at_first_seat,
    fresh,
    give_ticket,
    play_out,
    poll,
    send_move,
    steer,
    tickets,
)
from tests.tables import hurry


def leave(client, table, pupil):
    return client.post(reverse("practice:leave_table", args=[table.uid, pupil.uid]))


def by_computer(table):
    return [seat.by_computer for seat in table.seats.all()]


def test_the_computer_plays_on_for_a_pupil_who_leaves_and_their_guest(mia, ben, as_mia, as_ben):
    table = at_first_seat(mia, "guest", ben)
    leave(as_mia, table, mia)
    assert by_computer(table) == [True, True, False]
    hurry(table)
    poll(as_ben, table)
    assert fresh(table).version == table.version + 1
    assert "HX-Redirect" in poll(as_mia, table)
    as_mia.post(reverse("practice:take_seat_back", args=[table.uid]), {"seat": 0})
    assert by_computer(table) == [True, True, False]


@pytest.mark.parametrize(("rolled", "left_over"), [(False, 1), (True, 0)])
def test_the_last_to_leave_stops_the_game_and_pays_only_if_it_began(mia, as_mia, rolled, left_over):
    give_ticket(mia)
    ask_for_table(as_mia, mia, HEROES, computers=1)
    table = Table.objects.get()
    if turn_at(table) != 0:
        skip_turn(table=table, version=table.version)
    if rolled:
        send_move(as_mia, table)
    leave(as_mia, table, mia)
    assert (fresh(table).status, tickets(mia)) == ("stopped", [left_over])


@pytest.mark.parametrize("fate", ["erased", "moved"])
def test_a_game_stays_whole_without_a_pupil(fate, mia, ben, as_mia, as_ben, other_classroom):
    table = at_first_seat(mia, ben)
    send_move(as_mia, table)
    if fate == "erased":
        mia.delete()
    else:
        other_classroom.pupils.add(mia)
    page = poll(as_ben, table)
    assert poll(as_ben, table).status_code == 204
    assert ("Mia" in page.text) == (fate == "moved")
    assert by_computer(table) == [True, False]
    assert list(history(table))[-1][2] == state_of(fresh(table))


def test_a_moved_pupil_gets_her_ticket_back_and_is_not_called_to_her_old_class(
    mia, as_mia, classroom, other_classroom
):
    give_ticket(mia)
    ask_for_table(as_mia, mia, HEROES, computers=1)
    call_back(classroom=classroom)
    other_classroom.pupils.add(mia)
    page = as_mia.get(reverse("practice:follow_call"), follow=True)
    assert page.redirect_chain == [(reverse("practice:home", args=[mia.uid]), 302)]
    assert (Table.objects.get().status, tickets(mia)) == ("stopped", [1])


def test_a_yes_to_a_pupil_who_has_moved_costs_no_ticket(
    invitations_allowed, mia, ben, as_mia, as_ben, other_classroom
):
    give_ticket(mia, ben)
    ask_for_table(as_mia, mia, HEROES, friends=[ben])
    other_classroom.pupils.add(mia)
    answer_invitation(as_ben, Table.objects.get(), ben, yes=True)
    assert (Table.objects.get().status, tickets(mia, ben)) == ("cancelled", [1, 1])


def test_a_seat_goes_to_the_computer_and_back(mia, ben, as_mia, as_ben, as_teacher):
    table = at_first_seat(mia, ben)
    take_back = reverse("practice:take_seat_back", args=[table.uid])
    for give_back in (
        lambda: steer(as_teacher, table, "to-pupil", seat=0),
        lambda: as_mia.post(take_back, {"seat": 0}),
    ):
        steer(as_teacher, table, "to-computer", seat=0)
        send_move(as_mia, table)
        as_ben.post(take_back, {"seat": 0})
        assert by_computer(table) == [True, False]
        assert fresh(table).due_at
        give_back()
        assert by_computer(table) == [False, False]
        assert (fresh(table).due_at, fresh(table).version) == (None, table.version)


def test_classmates_play_without_someone_only_if_they_are_signed_out(mia, ben, as_mia, as_ben):
    table = at_first_seat(mia, ben)
    url = reverse("practice:play_without", args=[table.uid])
    as_ben.post(url)
    assert by_computer(table) == [False, False]
    mia.sign_in.delete()
    assert "Mia is not signed in." in unmarked(poll(as_ben, table, "none").text)
    as_ben.post(url)
    assert by_computer(table) == [True, False]


def test_caught_posters_reach_the_album_of_whoever_caught_them(mia, ben):
    table = play_out(at_first_seat(mia, ben, short=True))
    for pupil, player in zip((mia, ben), state_of(table).players, strict=True):
        kept = sorted(pupil.villains.values_list("villain", flat=True))
        assert kept == sorted(poster.villain for poster in player.caught)
    assert mia.villains.count() + ben.villains.count() == 3


@pytest.mark.parametrize(
    ("do", "rounds", "back"),
    [("end", 0, 1), ("end", 6, 1), ("last-round", 0, 1), ("last-round", 6, 0)],
)
def test_tickets_come_back_when_the_teacher_cuts_a_game_short(
    do, rounds, back, invitations_allowed, mia, ben, as_mia, as_ben, as_teacher
):
    give_ticket(mia, ben)
    ask_for_table(as_mia, mia, HEROES, friends=[ben])
    answer_invitation(as_ben, Table.objects.get(), ben, yes=True)
    table = Table.objects.get()
    for _turn in range(2 * rounds):
        skip_turn(table=table, version=table.version)
    send_move((as_mia, as_ben)[turn_at(table)], table)
    for _twice in range(2):
        steer(as_teacher, table, do)
    table = play_out(fresh(table))
    assert tickets(mia, ben) == [back, back]
    assert ("Ben, you get your ticket back." in unmarked(poll(as_ben, table, "").text)) == bool(
        back
    )
