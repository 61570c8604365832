"""Puts a prepared game of Würfelhelden on a real table."""

from games.models import Table
from tests.tables import seated


def table_showing(state, *players) -> Table:
    """No computer player moves until the next move is made."""
    table = seated(*players, game="wuerfelhelden")
    Table.objects.filter(pk=table.pk).update(snapshot=state.to_json(), due_at=None)
    return Table.objects.get(pk=table.pk)
