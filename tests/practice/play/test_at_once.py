"""Requests that really arrive together, over HTTP, each with its own database connection."""

from functools import partial
from uuid import uuid4

import httpx
import pytest
from django.urls import reverse

from games.models import Table
from tests.practice.play.acts import (
    HEROES,
    HTMX,
    ask_for_table,
    at_first_seat,
    at_once,
    fresh,
    give_ticket,
    tickets,
)
from tests.tables import hurry

pytestmark = pytest.mark.django_db(transaction=True)
TOKEN = "t" * 32


@pytest.fixture
def send(live_server):
    def send(client, route, *args, query="", **data):
        cookies = {name: cookie.value for name, cookie in client.cookies.items()}
        response = httpx.request(
            "POST" if data else "GET",
            live_server.url + reverse(f"practice:{route}", args=args) + query,
            data=data or None,
            cookies=cookies | {"csrftoken": TOKEN},
            headers=HTMX | {"X-CSRFToken": TOKEN},
            timeout=60,
            trust_env=False,
            verify=False,  # plain HTTP, and loading certificates would keep the requests apart
        )
        assert response.status_code in (200, 204, 302)

    return send


def test_of_simultaneous_moves_exactly_one_counts(send, mia, ben, as_mia, as_ben):
    table = at_first_seat(mia, ben)
    moves = table.moves.count()

    def move(client, version, **fields):
        return partial(send, client, "table_move", table.uid, version=version, **fields)

    version = table.version
    at_once(*[move(tablet, version, move="roll") for tablet in (as_mia, as_ben) * 3])
    at_once(
        *[move(as_mia, version + 1, move="reroll", die=0) for _ in range(3)],
        *[move(as_mia, version + 1, move="keep") for _ in range(2)],
        move(as_mia, version, move="keep"),
        move(as_ben, version + 1, move="keep"),
    )
    assert fresh(table).version == version + 2
    assert [move.seat for move in table.moves.all()[moves:]] == [0, 0]


def test_many_polls_make_one_computer_move(send, mia, ben, as_mia, as_ben, settings):
    settings.COMPUTER_PACE = 1000
    table = at_first_seat("strong", mia, ben)
    hurry(table)
    at_once(*[partial(send, tablet, "table_poll", table.uid) for tablet in (as_mia, as_ben) * 3])
    assert fresh(table).version == table.version + 1


def test_a_skip_and_a_move_at_once_are_one_change(send, mia, ben, as_mia, as_teacher):
    table = at_first_seat(mia, ben)
    skip = partial(send, as_teacher, "steer_table", table.uid, do="skip", version=table.version)
    roll = partial(send, as_mia, "table_move", table.uid, move="roll", version=table.version)
    at_once(skip, roll, skip, roll)
    assert fresh(table).version == table.version + 1


@pytest.mark.parametrize("same_form", [True, False])
def test_one_ticket_opens_one_table(send, mia, as_mia, same_form):
    give_ticket(mia)
    occasions = [uuid4()] * 4 if same_form else [uuid4() for _ in range(4)]
    ask = partial(send, as_mia, "lobby", mia.uid, query=f"?game={HEROES}", computers=1)
    at_once(*[partial(ask, occasion=occasion) for occasion in occasions])
    assert (Table.objects.count(), tickets(mia)) == (1, [0])


@pytest.mark.usefixtures("invitations_allowed")
def test_a_yes_that_crosses_a_cancellation_loses_no_ticket(send, mia, ben, as_mia, as_ben):
    give_ticket(mia, ben)
    ask_for_table(as_mia, mia, HEROES, [ben])
    table = Table.objects.get()
    yes = partial(send, as_ben, "accept_invitation", table.uid, ben.uid, tap=1)
    at_once(yes, yes, partial(send, as_mia, "leave_table", table.uid, mia.uid, tap=1))
    started = fresh(table).status == "playing"
    assert tickets(mia, ben) == ([0, 0] if started else [1, 1])
