"""The Celery app, and the worker that runs inside a web process when there is no Redis."""

import os
import threading

from celery import Celery
from celery.worker import WorkController

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "school.settings")

app = Celery("secretcode", include=["games.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


def start_embedded_worker() -> WorkController:
    worker = app.WorkController(
        pool_cls="solo", without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    threading.Thread(target=worker.start, name="hint-worker", daemon=True).start()
    return worker
