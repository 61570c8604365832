import re
from itertools import cycle

from games.arithmetic.printer import show
from games.arithmetic.solver import solve
from games.models import Table
from games.tables.catalogue import state_of, turn_at
from games.tables.log import history
from games.tables.secret_code.screen import last_die_misses
from practice.models import Attempt
from tests.cast import tablet_with
from tests.tables import seated


def next_move(state):
    if not state.roll:
        return "move/", {"move": "roll"}
    way = next(filter(None, (solve(state.roll, code) for code in state.codes)), None)
    return ("crack/", {"answer": show(way.calculation)}) if way else ("give-up/", {})


def test_the_moves_of_one_game_alternate_between_two_servers(
    serve, redis, over_http, tmp_path, mia, ben, as_teacher
):
    """They share the database and Redis, and nothing else: not even a data folder."""
    sites = [
        serve("--processes", "1", REDIS_URL=redis.url),
        serve("--processes", "1", REDIS_URL=redis.url, folder=tmp_path),
    ]
    # The second took the secret key from the database, or it would not know this session.
    assert over_http(as_teacher, sites[1]).get("/teach/").status_code == 200
    tablets = [
        [over_http(tablet, site) for site in sites] for tablet in map(tablet_with, (mia, ben))
    ]
    table = seated(mia, ben, short=True)
    address, calculations = f"/table/{table.uid}/", 0

    for _, (one, other) in zip(range(300), cycle([(0, 1), (1, 0)])):
        if (seat := turn_at(table)) is None:
            break
        version, stamp = table.version, table.revision
        action, form = next_move(state_of(table))
        calculations += action != "move/" and not last_die_misses(state_of(table))
        # The second is a tablet's retry, which the proxy sends to the other server.
        for site in (one, other):
            sent = tablets[seat][site].post(address + action, data=form | {"version": version})
            assert sent.status_code == 200
        table.refresh_from_db()
        assert table.version == version + 1
        news = tablets[1 - seat][other].get(address + "poll/", params={"stamp": stamp})
        assert int(re.search(r'id="said-(\d+)"', news.text)[1]) == table.version

    assert table.status == Table.Status.FINISHED
    assert table.moves.count() == table.version
    assert Attempt.objects.count() == calculations
    *_, (_move, _before, replayed) = history(table)
    assert replayed == state_of(table)
