"""Those who wait at Secret Code work on the same roll."""

import pytest

from games.tables.catalogue import turn_at
from practice.models import Attempt
from practice.models.play import GameResult
from practice.play.moves import call_last_round, hurry_computer, skip_turn
from practice.rewards.earning import Reason
from tests.cast import tablet_with
from tests.practice.play.acts import fresh
from tests.practice.play.test_secret_code_turns import post, words
from tests.secret_code_tables import address, state_at, table_with

ROLL = (9, 8, 7, 2, 1, 5)
COUNTS = "Right! That counts as practice."
COPIED = "Right, but you saw that way. Can you find your own?"


@pytest.fixture
def table(mia, ben):
    return table_with(mia, ben, codes=[18, 1, 20], roll=ROLL, variants=["one-roll"])


def test_a_try_is_the_watchers_practice_and_moves_nothing(table, ben, as_ben):
    before = state_at(table), table.revision
    for _sent_again in range(2):
        assert words(post(as_ben, table, "try", answer="9 * 2")) == COUNTS
    assert (state_at(table), table.revision) == before
    attempt = Attempt.objects.get()
    assert (attempt.pupil, attempt.correct, attempt.code, attempt.fewest) == (ben, True, 18, 2)


def test_a_roll_counts_once_and_dares_to_use_fewer_dice(table, as_ben):
    reply = post(as_ben, table, "try", answer="9 + 7 + 2")
    assert words(reply) == f"{COUNTS} Can you do it with 2 dice?"
    assert words(post(as_ben, table, "try", answer="9 * 2")) == "Right!"
    assert Attempt.objects.count() == 1


@pytest.mark.parametrize(
    ("answer", "covered", "told"),
    [("2 * 9", "0", COPIED), ("2 * 9", "1", COUNTS), ("8 + 5 * 2", "0", COUNTS)],
)
def test_the_players_way_counts_only_if_it_was_covered(
    table, ben, as_mia, as_ben, answer, covered, told
):
    version = table.version
    post(as_mia, table, "crack", answer="9 * 2")
    post(as_mia, table, "crack", answer="8 - 7")
    call_last_round(table=table)
    reply = post(as_ben, table, "try", answer=answer, version=version, covered=covered)
    assert words(reply).startswith(told)
    assert [one.dice for one in ben.attempts.all()] == ([list(ROLL)] if told == COUNTS else [])


def test_steps_on_the_players_pad_and_a_single_die_are_not_copied(table, ben, as_mia, as_ben):
    post(as_mia, table, "steps", answer="9 + 7 = 16", tapped="1")
    assert words(post(as_ben, table, "try", answer="7 + 9 + 2")) == COPIED
    post(as_mia, table, "crack", answer="9 * 2")
    post(as_mia, table, "crack", answer="1")
    assert words(post(as_ben, table, "try", answer="1", version=table.version)) == COPIED
    assert not ben.attempts.exists()


def test_a_robots_way_is_not_copied(mia, ben, as_ben):
    table = table_with("strong", mia, ben, codes=[18, 19], roll=(9, 2))
    version = table.version
    hurry_computer(table=table, number=0)
    assert words(post(as_ben, table, "try", answer="9 * 2", version=version)) == COPIED
    assert not Attempt.objects.exists()


def test_a_try_closes_when_ones_own_turn_comes_and_stays_closed(table, ben, as_mia, as_ben):
    version = table.version
    assert 'id="try"' in as_ben.get(address(table)).text
    post(as_mia, table, "give_up")
    for _turn in ("his own", "the next"):
        assert COUNTS not in post(as_ben, table, "try", answer="9 * 2", version=version).text
        if turn_at(table) == 1:
            assert 'id="try"' not in as_ben.get(address(table)).text
            skip_turn(table=table, version=table.version)
    assert not ben.attempts.exists()


def test_a_tablet_cannot_try_its_partners_roll_after_reading_the_way(mia, ben, zoe):
    table, tablet = table_with(mia, zoe, ben, codes=[18, 1], roll=ROLL), tablet_with(mia, ben)
    version = table.version
    assert "There was a way" in post(tablet, table, "give_up").text
    reply = post(tablet, table, "try", answer="9 * 2", version=version, covered="1")
    assert (words(reply), ben.attempts.count()) == ("That roll is over.", 0)


def test_a_guests_try_is_not_her_hosts(mia, ben, as_mia):
    table = table_with(ben, "guest", mia, codes=[18, 1], roll=ROLL)
    table.seats.filter(kind="guest").update(host=mia)
    assert words(post(as_mia, table, "try", answer="9 * 2")) == "Right!"
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("version", ["", "-3", "0", "99", "x"])
def test_a_version_without_a_roll_records_nothing(table, as_ben, version):
    reply = post(as_ben, table, "try", answer="9 * 2", version=version)
    assert (words(reply), Attempt.objects.count()) == ("That roll is over.", 0)


@pytest.mark.parametrize(("answer", "stamps"), [("9 * 2 = 18", 1), ("9 * 2 = 16", None)])
def test_only_a_cracked_try_earns_a_stamp_and_none_makes_a_grade(
    mia, ben, as_mia, as_ben, answer, stamps
):
    table = table_with(mia, ben, codes=[18], roll=ROLL)
    table.created_at = table.created_at.replace(year=2020)
    table.save()
    post(as_ben, table, "try", answer=answer, tapped="1")
    post(as_mia, table, "crack", answer="9 * 2")
    table = fresh(table)
    call_last_round(table=table)
    while turn_at(table) is not None:
        skip_turn(table=table, version=table.version)
    assert ben.ledger.get().reasons.get(Reason.WORKED) == stamps
    assert not GameResult.objects.filter(pupil=ben).exists()


@pytest.mark.parametrize(("die", "one_tap"), [(4, True), (5, False)])
def test_a_last_die_that_is_not_the_code_ends_the_turn_and_is_no_work(
    mia, ben, as_mia, die, one_tap
):
    table = table_with(mia, ben, codes=[[5, 6], 1], roll=[die])
    page = as_mia.get(address(table)).text
    assert ('id="turn-over"' in page, "data-sure" in page) == (one_tap, not one_tap)
    post(as_mia, table, "give_up")
    assert (state_at(table).seat, Attempt.objects.exists()) == (1, not one_tap)
