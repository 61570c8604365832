from typing import Any

from django.conf import settings
from django.core.management import CommandError

from classrooms.management.base import PlainCommand
from school.celery import run_redis_worker


class Command(PlainCommand):
    help = "Start a Celery worker that computes hints. Needs REDIS_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without it, serve runs its own embedded worker.")
        run_redis_worker()
