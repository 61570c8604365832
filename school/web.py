"""The production web server."""

import ctypes
import gc
import multiprocessing
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.template import engines
from django.urls import reverse
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import Server

from school.celery import app, start_embedded_worker
from school.gateway import Gateway
from school.processes import end_with_parent

IMPORTED_ON_FIRST_USE = [
    "celery.app.amqp",
    "celery.backends.base",
    "celery.contrib.django.task",
    "celery.worker.components",
    "celery.worker.consumer",
    "django.db.models.sql.compiler",
    "kombu.transport.memory",
]
# For glibc. It would give each thread a heap of its own, though they only take turns, and never
# hand back the 19 MB that checking a password takes.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
MALLOC_OPTIONS = {M_TRIM_THRESHOLD: 2**21, M_MMAP_THRESHOLD: 2**20, M_ARENA_MAX: 1}


def preload() -> WSGIHandler:
    """What is loaded before forking is shared, and no pupil waits for it."""
    reverse("health")
    for engine in engines.all():
        for folder in map(Path, engine.template_dirs):
            for template in folder.rglob("*.html"):
                engine.get_template(str(template.relative_to(folder)))
    for module in IMPORTED_ON_FIRST_USE:
        import_module(module)
    app.loader.import_default_modules()
    application = WSGIHandler()
    with suppress(AttributeError):
        for option, value in MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)
    # The collector would write to every shared page, and so copy it.
    gc.freeze()
    return application


def _in_each_process(application: WSGIHandler) -> Gateway:
    end_with_parent()
    if not settings.REDIS_URL:
        start_embedded_worker()
    return Gateway(application)


def run_web_server(application: WSGIHandler, address: str, port: int, processes: int) -> None:
    multiprocessing.set_start_method("fork", force=True)
    Server(
        "school",
        address=address,
        port=port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=64 * 1024),
        websockets=False,
        workers=processes,
        # Counts open connections, and each tablet keeps several.
        backpressure=8192,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
        # Its own handlers would print what an exception quotes.
        log_dictconfig={"loggers": {"_granian": {}}},
    ).serve(target_loader=partial(_in_each_process, application), wrap_loader=False)
