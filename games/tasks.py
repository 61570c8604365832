from typing import Any

from celery import shared_task
from django.core.cache import cache

from games.hint_request import HintRequest

A_DAY = 24 * 60 * 60


@shared_task(name="games.work_out_hint")
def work_out_hint(fields: dict[str, Any]) -> None:
    asked = HintRequest(**fields)
    cache.set(asked.key, asked.guide().to_json(), A_DAY)
