"""Keeps commands that would disturb each other apart. A lock ends with its process."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

# Any number, as long as all machines agree on it.
SETTING_UP = 13_04


@contextmanager
def _locked(name: str, how: int) -> Iterator[None]:
    with open(settings.DATA_FOLDER / name, "a") as file:
        fcntl.flock(file, how)
        # `serve` keeps its lock when it becomes the supervisor.
        os.set_inheritable(file.fileno(), True)
        yield


@contextmanager
def serving() -> Iterator[None]:
    with _locked("serving.lock", fcntl.LOCK_SH):
        yield


@contextmanager
def nobody_serving() -> Iterator[None]:
    """Raises BlockingIOError while `serve` runs on this data folder."""
    with _locked("serving.lock", fcntl.LOCK_EX | fcntl.LOCK_NB):
        yield


@contextmanager
def setting_up() -> Iterator[None]:
    """Servers that start together migrate one after the other, on any number of machines."""
    with _locked("setting-up.lock", fcntl.LOCK_EX):
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [SETTING_UP])
        try:
            yield
        finally:
            connection.close()
