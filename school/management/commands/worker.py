from typing import Any

from django.conf import settings
from django.core.management import CommandError

from games.management.base import PlainCommand
from school.celery import app
from school.processes import end_with_parent


class Command(PlainCommand):
    help = "Start a Celery worker that computes hints. Needs REDIS_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without it, serve runs its own embedded worker.")
        end_with_parent()
        # Only senders must give up at once; the worker waits for Redis as long as it takes.
        app.conf.update(CELERY_BROKER_TRANSPORT_OPTIONS={})
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.worker_main(["--quiet", "worker", "--pool=solo", *alone])
