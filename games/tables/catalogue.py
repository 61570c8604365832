from importlib import import_module
from typing import Any, cast

from games.models import Table
from games.tables.game import Game


def game_named(name: str) -> Game[Any]:
    """Each value of `Table.Game` names a module of this package."""
    return cast(Game[Any], import_module(f"games.tables.{Table.Game(name)}").GAME)


def state_of(table: Table) -> Any:
    """None before the start."""
    return None if table.snapshot is None else game_named(table.game).load(table.snapshot)


def turn_at(table: Table) -> int | None:
    if table.status != Table.Status.PLAYING:
        return None
    return game_named(table.game).turn(state_of(table))
