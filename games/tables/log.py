"""A game as its moves tell it. Playing and replaying take the same step."""

from collections.abc import Iterator
from typing import Any

from games.chance import Chance, Scripted
from games.models import Move, Table
from games.tables.catalogue import game_named


def state_after(move: Move, table: Table, state: Any, chance: Chance) -> Any:
    game = game_named(table.game)
    match move.kind:
        case Move.Kind.START:
            return game.start(table.options, move.data["players"], chance)
        case Move.Kind.SKIP:
            return game.skip(state, chance)
        case Move.Kind.LAST_ROUND:
            return game.last_round(state)
        case _:
            return game.apply(state, move.data, chance)


def history(table: Table) -> Iterator[tuple[Move, Any, Any]]:
    """Each move with the states before and after it. Before the start there is None."""
    before = None
    for move in table.moves.all():
        after = state_after(move, table, before, Scripted(move.rolls))
        yield move, before, after
        before = after
