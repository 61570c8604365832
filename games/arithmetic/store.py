"""Memory for searches, with a limit on its size."""

import threading
from typing import Any


class Store:
    """Hands out tables, and empties them all when together they grow too large.

    Entries never change and can be worked out again, so threads read without a lock: the worst
    that another thread can do to them is cause a miss.
    """

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._size = 0
        self._tables: list[dict[Any, Any]] = []
        self._lock = threading.Lock()
        # Effort so far, in about the time it takes to combine two whole numbers. Unlike a clock,
        # it ends a search at the same point on every machine.
        self.work = 0

    def table(self) -> dict[Any, Any]:
        table: dict[Any, Any] = {}
        with self._lock:
            self._tables.append(table)
        return table

    def keep(self, table: dict[Any, Any], key: object, entry: object, size: int) -> None:
        """`size` is an estimate in bytes."""
        with self._lock:
            if self._size + size > self.limit:
                self._clear()
            self._size += size
            table[key] = entry

    def clear(self) -> None:
        with self._lock:
            self._clear()

    def _clear(self) -> None:
        for table in self._tables:
            table.clear()
        self._size = 0
