"""Help with working out, and exploring, at a table of Secret Code."""

import pytest

from practice.models import Attempt
from tests.cast import tablet_with
from tests.practice.play.acts import HTMX, fresh
from tests.secret_code_tables import address, table_with


@pytest.fixture
def table(mia, ben):
    return table_with(mia, ben, codes=[18, 1], roll=(9, 8, 7, 2, 1, 5))


def tap(tablet, table, route, answer="", **fields):
    form = {"version": fresh(table).version, "answer": answer, "tapped": "1"} | fields
    return tablet.post(address(table, route), form, headers=HTMX)


def helped():
    return list(Attempt.objects.values_list("helped", flat=True))


def test_a_slip_opens_the_help_and_the_next_result_counts_as_helped(table, as_mia):
    assert 'data-working="9*2"' in tap(as_mia, table, "crack", "9 * 2 = 16").text
    tap(as_mia, table, "crack", "9 * 2 = 18")
    assert helped() == [[], ["9*2"]]
    assert Attempt.objects.last().hints == 0


def test_asking_for_help_is_no_attempt_and_is_noted_once_for_this_roll_alone(table, as_mia):
    for _tap in range(2):
        assert 'data-working="9*2"' in tap(as_mia, table, "stuck", pending="9*2").text
    assert helped() == []
    tap(as_mia, table, "crack", "9 * 2 = 18")
    tap(as_mia, table, "give_up")
    assert helped() == [["9*2"], []]


def test_help_on_ones_own_turn_is_noted_whatever_version_the_page_names(table, as_mia):
    tap(as_mia, table, "stuck", pending="9*2", version="0")
    tap(as_mia, table, "crack", "9 * 2 = 18")
    assert helped() == [["9*2"]]


def test_with_no_step_chosen_it_says_how_to_start(table, as_mia):
    assert "working-offers" in tap(as_mia, table, "stuck").text
    assert fresh(table).revision == table.revision


def test_a_try_gets_help_that_leaves_the_table_alone(table, as_ben):
    assert 'data-working="9*2"' in tap(as_ben, table, "try", "9 * 2 = 16").text
    assert 'data-working="8*7"' in tap(as_ben, table, "stuck", pending="8*7").text
    tap(as_ben, table, "try", "9 * 2 = 18", asked=["8*7", "", "nonsense"])
    assert (fresh(table).revision, fresh(table).notes) == (table.revision, {})
    assert helped() == [[], ["8*7", "9*2"]]


def test_a_guest_gets_help_too(mia, as_mia):
    table = table_with("guest", mia, codes=[18, 1], roll=(9, 8, 7, 2, 1, 5))
    assert 'data-working="9*2"' in tap(as_mia, table, "crack", "9 * 2 = 16").text
    assert helped() == []


@pytest.mark.parametrize("route", ["steps", "crack"])
def test_true_steps_cost_nothing_even_at_a_dead_end_and_undone_ones_go(route, mia, ben, as_mia):
    table = table_with(mia, ben, codes=[18, 1], roll=(9, 8, 2))
    watcher = tablet_with(ben)
    for steps, seen in (("9 + 8 = 17, 17 + 2 = 19", 2), ("9 + 8 = 17", 1), ("", 0)):
        tap(as_mia, table, route, steps)
        assert watcher.get(address(table)).text.count('<li id="step-') == seen
    assert helped() == []


def test_false_stale_or_strangers_steps_are_not_shown(table, as_mia, as_ben):
    for sent in (
        tap(as_mia, table, "steps", "9 + 8 = 18"),
        tap(as_mia, table, "steps", "9 + 8 = 17", version=table.version - 1),
        tap(as_ben, table, "steps", "9 + 8 = 17"),
    ):
        assert (sent.status_code, sent.get("Live-Revision")) == (204, None)
    assert fresh(table).notes == {}
