"""Splits a class into tables."""

from collections.abc import Sequence
from typing import TypeVar

from games.models.tables import FEWEST_SEATS, MOST_SEATS

Player = TypeVar("Player")


def split(tablets: Sequence[Sequence[Player]], size: int) -> list[list[Player]]:
    """Tables of about `size`, filled in the order given. Those on one tablet stay together.

    Someone is left alone at a table only if every other table is full and cannot spare a tablet.
    """
    tables: list[list[Sequence[Player]]] = []
    for tablet in tablets:
        table = next((t for t in tables if _count(t) + len(tablet) <= size), None)
        if table is None:
            tables.append([tablet])
        else:
            table.append(tablet)
    for lonely in [table for table in tables if _count(table) < FEWEST_SEATS]:
        at = next(index for index, table in enumerate(tables) if table is lonely)
        nearest = sorted(range(len(tables)), key=lambda index: abs(index - at))[1:]
        _find_company(lonely, [tables[index] for index in nearest])
    return [[player for tablet in table for player in tablet] for table in tables if table]


def _find_company(lonely: list[Sequence[Player]], others: list[list[Sequence[Player]]]) -> None:
    for table in others:
        if 0 < _count(table) < MOST_SEATS:
            table.append(lonely.pop())
            return
    for table in others:
        smallest = min(table, key=len, default=())
        if _count(table) - len(smallest) >= FEWEST_SEATS:
            table.remove(smallest)
            lonely.append(smallest)
            return


def _count(table: Sequence[Sequence[Player]]) -> int:
    return sum(map(len, table))
