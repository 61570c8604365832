"""What a move and a redraw may cost. Savepoints are left out: they are the test's own."""

from collections import Counter
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.tables.catalogue import all_games
from games.tables.game import Scene
from tests.practice.play.acts import HTMX, at_first_seat, fresh, poll, send_move, steer
from tests.secret_code_tables import address, table_with
from tests.tables import hurry


@pytest.fixture
def at_most(monkeypatch):
    calls = Counter()

    def count(owner, method, name):
        original = getattr(owner, method)

        def counted(*args, **kwargs):
            calls[name] += 1
            return original(*args, **kwargs)

        monkeypatch.setattr(owner, method, counted)

    count(Scene, "__init__", "scenes")
    for game in all_games().values():
        count(type(game), "load", "loads")

    @contextmanager
    def at_most(statements, *, locks, scenes=1):
        calls.clear()
        with CaptureQueriesContext(connection) as queries:
            yield
        run = [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]
        assert len(run) <= statements, "\n".join(run)
        assert sum("revision" in sql and "UPDATE" in sql for sql in run) == locks
        assert (calls["loads"], calls["scenes"]) == (1, scenes)

    return at_most


@pytest.fixture
def rolled(mia, ben):
    return table_with(mia, ben, codes=[8, 9], roll=[1, 3, 7, 5, 7, 4])


def send(client, table, route, answer=""):
    form = {"version": table.version, "answer": answer, "tapped": "1"}
    return client.post(address(table, route), form, headers=HTMX)


def watch(client, table, since):
    return client.get(f"{address(table, 'poll')}?drawn&stamp={since}", headers=HTMX)


@pytest.mark.parametrize("game", all_games())
def test_a_roll(game, mia, ben, as_mia, at_most):
    table = at_first_seat(mia, ben, game=game)
    with at_most(7, locks=1):
        send_move(as_mia, table, version=table.version)
    assert fresh(table).version == table.version + 1


@pytest.mark.parametrize("game", all_games())
def test_a_computer_move(game, mia, as_mia, at_most):
    table = at_first_seat("easy", mia, game=game)
    hurry(table)
    with at_most(7, locks=1):
        poll(as_mia, table, table.revision)
    assert fresh(table).version == table.version + 1


@pytest.mark.parametrize("route", ["crack", "give_up"])
def test_an_attempt_with_its_move(route, rolled, as_mia, at_most):
    with at_most(9, locks=1):
        send(as_mia, rolled, route, "1 + 7 = 8")
    assert fresh(rolled).version == rolled.version + 1


def test_a_watcher_is_not_sent_the_museum_again(rolled, as_mia, as_ben, at_most):
    send(as_mia, rolled, "crack", "1 + 7 = 8")
    with at_most(4, locks=0):
        update = watch(as_ben, rolled, rolled.revision).text
    whole = poll(as_ben, rolled, rolled.revision).text
    for unchanging in ("pediment", "emitters", "Used dice are out"):
        assert unchanging in whole
        assert unchanging not in update
    assert "barrier out" in update


def test_a_step_costs_the_watchers_only_the_steps(rolled, as_mia, as_ben, at_most):
    with at_most(5, locks=1, scenes=0):
        sent = send(as_mia, rolled, "steps", "1 + 3 = 4")
    assert sent["Live-Revision"] == str(rolled.revision + 1)
    send(as_mia, rolled, "steps", "1 + 3 = 4, 7 - 5 = 2")
    with at_most(3, locks=0, scenes=0):
        update = watch(as_ben, rolled, rolled.revision).text
    assert "data-parts" in update
    assert "7 − 5 = 2" in update
    assert len(update) < 500


def test_a_watcher_who_missed_more_than_steps_gets_the_table(rolled, as_mia, as_ben, as_teacher):
    send(as_mia, rolled, "steps", "1 + 3 = 4")
    assert "data-parts" not in watch(as_ben, rolled, rolled.revision - 1).text
    steer(as_teacher, rolled, "last-round")
    send(as_mia, rolled, "steps", "1 + 3 = 4, 7 - 5 = 2")
    update = watch(as_ben, rolled, rolled.revision + 1).text
    assert "Last round!" in update
    assert "7 − 5 = 2" in update
