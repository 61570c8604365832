from typing import Any

from celery import shared_task
from django.core.cache import cache

from games.hint_question import Question

A_DAY = 24 * 60 * 60


@shared_task(name="games.work_out_hint")
def work_out_hint(asked: dict[str, Any]) -> None:
    question = Question(**asked)
    cache.set(question.key, question.ladder().to_json(), A_DAY)
