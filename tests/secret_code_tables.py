"""Secret Code tables with a known board and roll."""

from dataclasses import replace

from django.urls import reverse

from games.tables.catalogue import state_of
from tests.games.secret_code.table import game
from tests.tables import seated


def table_with(*players, codes, roll=(), variants=(), operations="+-*/"):
    """The first player's turn. Its log does not replay, since the state is put there."""
    table = seated(*players, variants=tuple(variants), operations=operations)
    state = game(*codes, players=len(players), variants=variants, operations=operations)
    table.snapshot, table.due_at = replace(state, roll=tuple(roll)).to_json(), None
    table.save()
    return table


def state_at(table):
    table.refresh_from_db()
    return state_of(table)


def address(table, name=""):
    return reverse(f"practice:table_{name}" if name else "practice:table", args=[table.uid])
