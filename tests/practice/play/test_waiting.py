"""Nobody waits long for a robot, or for a classmate who has gone."""

import random

import pytest
from django.urls import reverse

from classrooms.pause import pause_class, resume_class
from games.chance import Dice
from games.tables.catalogue import all_games, turn_at
from games.tables.options import Options
from tests.cast import tablet_with
from tests.pages import unmarked
from tests.practice.play.acts import HTMX, at_first_seat, fresh, leave_alone, poll, send_move, steer
from tests.secret_code_tables import address, table_with
from tests.tables import seated


def seen_by(tablet, table):
    return unmarked(poll(tablet, table, "").text)


def play_without(tablet, table):
    tablet.post(reverse("practice:play_without", args=[table.uid]))
    return fresh(table).all_seats[0].by_computer


@pytest.mark.parametrize("name", all_games())
def test_a_robots_turn_takes_at_most_four_seconds(name):
    game, rng, dice = all_games()[name], random.Random(1), Dice(1)
    for level in game.levels:
        state = game.start(Options(), 4, dice)
        while (turn := game.turn(state)) is not None:
            seconds = 0
            while game.turn(state) == turn:
                seconds += game.computer_delay(state)
                state = game.apply(state, game.computer_move(state, level, rng), dice)
            assert seconds <= 4.001


@pytest.mark.parametrize("game", all_games())
def test_a_tap_skips_one_robots_turn_and_never_a_persons(game, mia, as_mia, settings):
    settings.COMPUTER_PACE = 1000
    table = at_first_seat("easy", "easy", mia, game=game)
    assert address(table, "hurry") in seen_by(as_mia, table)
    for seat, turn in ((0, 1), (0, 1), ("x", 1), (1, 2), (2, 2)):
        as_mia.post(address(table, "hurry"), {"seat": seat}, headers=HTMX)
        assert turn_at(fresh(table)) == turn
    assert address(table, "hurry") not in seen_by(as_mia, table)


@pytest.mark.parametrize("game", all_games())
def test_after_a_minute_the_table_is_told_and_can_go_on(game, mia, ben, as_mia, as_ben):
    table = at_first_seat(mia, ben, game=game)
    leave_alone(table, 50)
    assert 0 < int(seen_by(as_ben, table).split('data-stale-in="')[1].split('"')[0]) <= 10
    assert not play_without(as_ben, table)
    leave_alone(table, 61)
    assert "Mia seems to be away." in seen_by(as_ben, table)
    assert play_without(as_ben, table)
    page = seen_by(as_ben, table)
    assert "A robot is playing for Mia." in page
    assert "Robo for Mia is playing" in page
    assert "agents/robot" in page
    assert "agents/fox" not in page

    as_mia.post(reverse("practice:take_seat_back", args=[table.uid]), {"seat": 0})
    assert not play_without(as_ben, table)


@pytest.mark.parametrize("route", ["here", "steps", "hint"])
def test_a_player_who_is_thinking_keeps_her_seat_and_the_notice_goes(
    route, mia, ben, as_mia, as_ben
):
    table = table_with(mia, ben, codes=[18, 1], roll=(9, 8, 7, 2))
    leave_alone(table, 600)
    form = {"version": table.version, "answer": "9 + 7 = 16", "tapped": "1", "rung": 1}
    as_ben.post(address(table, route), form, headers=HTMX)
    assert "seems to be away" in seen_by(as_ben, table)
    as_mia.post(address(table, route), form, headers=HTMX)
    update = as_ben.get(f"{address(table, 'poll')}?drawn&stamp={table.revision}", headers=HTMX).text
    assert "data-parts" not in update
    assert "seems to be away" not in update
    assert not play_without(as_ben, table)


def test_a_pupil_who_is_never_timed_has_three_minutes(mia, ben, as_mia, as_ben):
    mia.untimed = True
    mia.save()
    table = at_first_seat(mia, ben)
    for seconds, replaced in ((170, False), (181, True)):
        leave_alone(table, seconds)
        assert play_without(as_ben, table) == replaced


def test_only_a_player_whom_others_wait_for_is_asked_if_she_is_there(mia, ben, as_mia):
    assert "Still there?" in seen_by(as_mia, at_first_seat(mia, ben))
    assert "Still there?" not in seen_by(as_mia, at_first_seat(mia, "guest", "easy"))


def test_the_table_is_told_who_has_left(mia, ben, as_mia, as_ben):
    table = at_first_seat(ben, mia)
    as_mia.post(reverse("practice:leave_table", args=[table.uid, mia.uid]))
    assert "Mia has left. A robot plays on." in seen_by(as_ben, table)


def test_the_home_page_says_who_is_waiting_before_any_newer_game(mia, ben, as_mia, as_ben):
    table = at_first_seat(mia, ben, game="secret_code")
    seated(mia, "easy")

    def home(tablet, pupil):
        return unmarked(tablet.get(reverse("practice:home", args=[pupil.uid])).text)

    assert "Waiting for you: Ben" in home(as_mia, mia)
    assert "Waiting for you" not in home(as_ben, ben)
    assert 'data-stale-in="15"' in home(as_ben, ben)
    leave_alone(table, 24 * 3600)
    assert "Waiting for you" not in home(as_mia, mia)


def test_the_teacher_sees_the_stuck_table_first(classroom, mia, ben, zoe, as_teacher):
    moving = at_first_seat(zoe, classroom.pupils.get(first_name="Emre"))
    stuck = at_first_seat(mia, ben)
    leave_alone(stuck, 250)

    def tables():
        return unmarked(as_teacher.get(reverse("practice:class_games", args=[classroom.uid])).text)

    page = tables()
    assert page.index(str(stuck.uid)) < page.index(str(moving.uid))
    assert (page.count("Waiting for "), "Waiting for Mia: 4 min" in page) == (1, True)
    pause_class(classroom=classroom)
    assert "Waiting for " not in tables()
    resume_class(classroom=classroom)
    steer(as_teacher, stuck, "to-computer", seat=0)
    assert "Waiting for " not in tables()


@pytest.mark.parametrize("game", all_games())
@pytest.mark.parametrize("whose_home", [0, 1])
def test_going_home_tells_the_table_at_once(game, whose_home, mia, ben, zoe, as_ben):
    tablet, table = tablet_with(mia, zoe), at_first_seat(mia, ben, game=game)
    shown = fresh(table).revision
    tablet.get(reverse("practice:home", args=[(mia, zoe)[whose_home].uid]))
    assert "Mia seems to be away." in unmarked(poll(as_ben, table, shown).text)
    shown = fresh(table).revision
    tablet.get(address(table))
    back = poll(as_ben, table, shown)
    assert (back.status_code, "seems to be away" in back.text) == (200, False)
    assert not play_without(as_ben, table)
    tablet.get(reverse("practice:home", args=[mia.uid]))
    assert play_without(as_ben, table)


def test_a_move_from_another_tab_shows_that_she_is_there(mia, ben, as_mia, as_ben):
    table = at_first_seat(mia, ben)
    as_mia.get(reverse("practice:home", args=[mia.uid]))
    send_move(as_mia, table)
    assert not fresh(table).all_seats[0].stepped_out


@pytest.mark.parametrize("route", ["sign_out", "leave_tablet"])
def test_signing_out_tells_the_table_at_once(route, mia, ben, as_mia, as_ben):
    table = at_first_seat(mia, ben)
    shown = fresh(table).revision
    as_mia.post(reverse(f"classrooms:{route}", args=[mia.uid] * (route == "leave_tablet")))
    assert "Mia is not signed in." in unmarked(poll(as_ben, table, shown).text)
