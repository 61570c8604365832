"""Asks the Celery worker for a hint, and works it out here if no answer comes."""

import logging
import time
from dataclasses import asdict
from enum import IntEnum
from typing import Any

from django.core.cache import cache

from games.arithmetic.guide import Guide
from games.hint_request import HintRequest
from games.tasks import work_out_hint

log = logging.getLogger(__name__)


class Rung(IntEnum):
    THINK = 1
    POINT = 2
    FIRST_STEP = 3
    WHOLE_WAY = 4


class HintFetcher:
    def __init__(self, patience: float = 0.8, rest: float = 10) -> None:
        self.patience = patience
        # After a failure nobody waits for the worker for this long.
        self.rest = rest
        self._resting_until = 0.0

    def guide(self, asked: HintRequest) -> Guide:
        if time.monotonic() >= self._resting_until:
            if answer := self.from_worker(asked):
                return answer
            self._resting_until = time.monotonic() + self.rest
            log.warning("The hint worker did not answer; the web process works out hints for now.")
        return asked.guide()

    def from_worker(self, asked: HintRequest) -> Guide | None:
        give_up_at = time.monotonic() + self.patience
        try:
            found = cache.get(asked.key)
            if found is None:
                # Celery would spell the arguments out for a log that we do not keep.
                options: dict[str, Any] = {"expires": 60, "argsrepr": "", "kwargsrepr": ""}
                work_out_hint.apply_async((asdict(asked),), **options)
            while found is None and time.monotonic() < give_up_at:
                time.sleep(0.01)
                found = cache.get(asked.key)
        except Exception:  # of the broker or the cache, whichever they are
            return None
        return None if found is None else Guide.from_json(found)


hint_fetcher = HintFetcher()
