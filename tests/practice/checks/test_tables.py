import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from classrooms.models import Pupil
from practice.attempts.known import known_facts
from practice.checks.results import tables_results_of
from practice.checks.sitting import show_next, start_check
from tests.cast import tablet_with
from tests.practice.checks.acts import HTMX, outcomes, sat, send, send_right, url
from tests.practice.rewards.parallel import at_once


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield lambda seconds: traveller.shift(timedelta(seconds=seconds))


@pytest.fixture
def check(mia):
    return start_check(pupil=mia, kind="tables")


def ask(client, check):
    return client.post(url("check_next", check), headers=HTMX)


@pytest.mark.parametrize(
    ("on_server", "claimed", "outcome", "seconds"),
    [
        (2.2, 2000, "right", 2),
        # A slow network.
        (19, 3500, "right", 3.5),
        # Typed, and sent when the time ran out.
        (6.4, 6050, "right", 6),
        (9, 8000, "passed", 6),
        (2, 5000, "right", 2),
        (3, "soon", "right", 3),
        (9, -1, "passed", 6),
        (60, 1000, "dropped", 0),
    ],
)
def test_the_tablets_time_counts_within_the_servers(
    as_mia, check, clock, on_server, claimed, outcome, seconds
):
    ask(as_mia, check)
    clock(on_server)
    reply = send_right(as_mia, check, ms=claimed)
    row = check.questions.get()
    assert (row.outcome, row.seconds) == (outcome, pytest.approx(seconds))
    assert 'id="pad"' not in reply.text


@pytest.mark.parametrize("typed", ["", "1"])
def test_running_out_of_time_is_no_slip(as_mia, check, clock, typed):
    ask(as_mia, check)
    clock(6.3)
    send(as_mia, check, 1, answer=typed, ms=6020)
    assert outcomes(check) == ["passed"]


def test_a_reload_or_a_second_tablet_never_shows_a_fact_again(as_mia, mia, check):
    ask(as_mia, check)
    seen = check.questions.get().question
    other = tablet_with(mia)
    assert 'id="pad"' not in other.get(url("check", check)).text
    assert "2 / 25" in ask(other, check).text
    send(other, check, 1, answer=seen.code, ms=1000)
    assert outcomes(check) == ["dropped", ""]
    assert set(check.questions.last().question.dice) != set(seen.dice)


def test_a_fact_that_is_reloaded_away_is_not_made_up_for(as_mia, mia, check):
    for _ in range(3):
        ask(as_mia, check)
    while "HX-Redirect" not in ask(as_mia, check):
        if "HX-Redirect" in send_right(as_mia, check, ms=900):
            break
    [result] = tables_results_of([mia])[mia.pk]
    assert (result.right, result.length, result.interrupted) == (22, 25, 3)


def test_a_lost_reply_costs_no_fact_but_a_reload_does(as_mia, check):
    def button():
        return re.search(r'hx-post="(.*?from=\d+)"', as_mia.get(url("check", check)).text)[1]

    first = button()
    for _ in range(2):
        assert 'id="pad"' in as_mia.post(first, headers=HTMX).text
    assert outcomes(check) == [""]
    as_mia.post(button(), headers=HTMX)
    assert outcomes(check) == ["dropped", ""]


def test_a_cut_network_replaces_a_right_answer_and_undoes_no_miss(as_mia, check, clock):
    ask(as_mia, check)
    clock(60)
    assert "1 / 25" in send_right(as_mia, check, ms=900).text
    ask(as_mia, check)
    clock(60)
    assert "2 / 25" in send(as_mia, check, 2, answer="1", ms=900).text
    assert outcomes(check) == ["dropped", "passed"]


def test_no_time_limits_also_from_the_middle_of_a_check(as_mia, mia, check, clock):
    ask(as_mia, check)
    Pupil.objects.filter(pk=mia.pk).update(untimed=True)
    for _ in range(25):
        clock(40)
        assert "data-seconds" not in send_right(as_mia, check).text
    [result] = tables_results_of([mia])[mia.pk]
    assert (result.right, result.timed, result.facts[0].seconds) == (25, False, None)
    mia.refresh_from_db()
    assert 'id="pass"' in as_mia.get(url("check", start_check(pupil=mia, kind="tables"))).text


def test_its_answers_feed_the_known_facts(mia):
    for seed in (1, 2):
        sat(mia, 1000, kind="tables", seed=seed)
    first, second = (
        {frozenset({each.fact.left, each.fact.right}) for each in result.facts if each.right}
        for result in tables_results_of([mia])[mia.pk]
    )
    assert first & second
    assert {frozenset({fact.left, fact.right}) for fact in known_facts(mia)} == first & second


@pytest.mark.django_db(transaction=True)
def test_two_tablets_at_once_leave_one_fact_open(mia, check):
    at_once([lambda: show_next(check=mia.checks.get())] * 3)
    assert outcomes(check) == ["dropped", "dropped", ""]
