"""The Celery app, and its worker: a process with Redis, else a thread of each web process."""

import logging
import os
import threading
import time

from celery import Celery
from django.core.cache import cache

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "school.settings")
# Django's system checks would run again in every worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

log = logging.getLogger(__name__)

app = Celery("secretcode", include=["games.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@app.task(name="school.echo")
def echo(key: str) -> None:
    """Takes the path of a hint, to show that it is open."""
    cache.set(key, True, 10)


def start_embedded_worker() -> None:
    def keep_running() -> None:
        while True:
            try:
                app.WorkController(
                    pool_cls="solo",
                    without_heartbeat=True,
                    without_mingle=True,
                    without_gossip=True,
                ).start()
            except Exception:
                log.exception("The hint worker failed, and is started again.")
            time.sleep(1)

    threading.Thread(target=keep_running, name="hint-worker", daemon=True).start()


def run_redis_worker() -> None:
    # Only senders must give up at once; the worker waits for Redis as long as it takes.
    app.conf.update(CELERY_BROKER_TRANSPORT_OPTIONS={"socket_keepalive": True})
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", "--pool=solo", *alone])
