"""Checks what the site depends on, for /healthz and the status page."""

import shutil
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import uuid4

from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.utils import timezone

from school.celery import echo
from school.models import ScheduledJob

LOW_DISK = 500_000_000
BACKUP_OVERDUE = timedelta(hours=36)
FIRST_BACKUP_WITHIN = 60 * 60
_STARTED = time.monotonic()
WORKER_PATIENCE = 0.8
# Anyone may ask, so asking often must not keep the threads waiting for a dead worker.
REMEMBERED_FOR = 3


@dataclass(frozen=True)
class Health:
    database: bool
    broker: bool
    worker: bool
    free_bytes: int
    last_backup: datetime | None

    @property
    def disk(self) -> bool:
        return self.free_bytes >= LOW_DISK

    @property
    def backed_up(self) -> bool:
        """Or no backup is due."""
        if not settings.BACKUP_DAYS:
            return True
        if self.last_backup is None:
            return time.monotonic() - _STARTED < FIRST_BACKUP_WITHIN
        return timezone.now() - self.last_backup <= BACKUP_OVERDUE

    @property
    def status(self) -> str:
        """Lessons go on as long as the database is there."""
        if not self.database:
            return "down"
        return "ok" if self.worker and self.disk and self.backed_up else "degraded"


class _HintPath:
    def __init__(self) -> None:
        self._found = False, False
        self._until = 0.0

    def broker_and_worker(self) -> tuple[bool, bool]:
        if time.monotonic() >= self._until:
            self._until = time.monotonic() + REMEMBERED_FOR
            self._found = self._send_echo()
        return self._found

    def _send_echo(self) -> tuple[bool, bool]:
        key = f"echo:{uuid4()}"
        give_up_at = time.monotonic() + WORKER_PATIENCE
        try:
            echo.apply_async((key,), expires=10)
            while not (answered := key in cache) and time.monotonic() < give_up_at:
                time.sleep(0.01)
        except Exception:  # of the broker or the cache, whichever they are
            return False, False
        return True, answered


_hint_path = _HintPath()


def check() -> Health:
    try:
        database, backup = True, ScheduledJob.objects.filter(name=ScheduledJob.Name.BACKUP).first()
    except Error:
        database, backup = False, None
    broker, worker = _hint_path.broker_and_worker()
    folders = [
        folder for folder in (settings.DATA_FOLDER, settings.BACKUP_FOLDER) if folder.exists()
    ]
    free = min((shutil.disk_usage(folder).free for folder in folders), default=0)
    return Health(database, broker, worker, free, backup.done_at if backup else None)
