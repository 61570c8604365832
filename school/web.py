"""The production web server."""

import gc
import multiprocessing
from pathlib import Path

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.template import engines
from django.urls import reverse
from django.utils import translation
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from school.celery import app, start_embedded_worker
from school.gateway import Gateway
from school.processes import end_with_parent


def preload() -> None:
    """What is loaded before forking is shared, and no pupil waits for it."""
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            reverse("health")
    for engine in engines.all():
        for folder in map(Path, engine.template_dirs):
            for template in folder.rglob("*.html"):
                engine.get_template(str(template.relative_to(folder)))
    app.loader.import_default_modules()
    # The collector would write to every shared page, and so copy it.
    gc.collect()
    gc.freeze()


def load_web_process() -> Gateway:
    end_with_parent()
    if not settings.REDIS_URL:
        start_embedded_worker()
    return Gateway(WSGIHandler())


def run_web_server(address: str, port: int, processes: int) -> None:
    multiprocessing.set_start_method("fork", force=True)
    Server(
        "school",
        address=address,
        port=port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=processes,
        # Counts open connections, and each tablet keeps several.
        backpressure=8192,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
        # Its own handlers would print what an exception quotes.
        log_dictconfig={"loggers": {"_granian": {}}},
    ).serve(target_loader=load_web_process, wrap_loader=False)
