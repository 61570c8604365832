"""Celery's queue in memory, with a worker that sleeps until a task comes, and does not poll."""

from typing import Any

from kombu.transport import memory


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        # The worker has one queue, so waiting at it keeps it from no other.
        return self._queue_for(queue).get(timeout=1)


class Transport(memory.Transport):
    Channel = Channel
