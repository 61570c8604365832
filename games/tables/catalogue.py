"""The games that can be played at a table: each folder in this package has a `GAME`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from games.models import Table
from games.tables.game import Game


def folders_in(package: str) -> list[str]:
    return [found.name for found in iter_modules(import_module(package).__path__) if found.ispkg]


@cache
def all_games() -> dict[str, Game[Any]]:
    return {name: import_module(f"games.tables.{name}").GAME for name in folders_in("games.tables")}


def game_named(name: str) -> Game[Any]:
    return all_games()[name]


def state_of(table: Table) -> Any:
    """None before the start. A snapshot is loaded once, however often this is asked."""
    if table.loaded[0] is not table.snapshot:
        table.loaded = table.snapshot, game_named(table.game).load(table.snapshot)
    return table.loaded[1]


def turn_at(table: Table) -> int | None:
    if table.status != Table.Status.PLAYING:
        return None
    return game_named(table.game).turn(state_of(table))
