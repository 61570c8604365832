"""Checks what the site depends on, for /healthz and the status page."""

import shutil
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.cache import cache
from django.db import Error, transaction
from django.utils import timezone

from school import clock
from school.celery import echo
from school.models import Clock, ScheduledJob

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
    # Set while the date is in doubt.
    jump: Clock | None = None

    @property
    def disk(self) -> bool:
        return self.free_bytes >= LOW_DISK

    @property
    def backup_in_future(self) -> bool:
        return bool(self.last_backup and clock.in_future(self.last_backup, timezone.now()))

    @property
    def on_time(self) -> bool:
        # With nightly backups off, nothing would ever put that time right.
        return not (self.jump or (settings.BACKUP_DAYS and self.backup_in_future))

    @property
    def backed_up(self) -> bool:
        """Or no backup is due."""
        if not settings.BACKUP_DAYS:
            return True
        if self.backup_in_future:
            return False
        if self.last_backup is None:
            return time.monotonic() - _STARTED < FIRST_BACKUP_WITHIN
        return timezone.now() - self.last_backup <= BACKUP_OVERDUE

    @property
    def status(self) -> str:
        """Lessons go on as long as the database is there."""
        if not self.database:
            return "down"
        well = self.worker and self.disk and self.backed_up and self.on_time
        return "ok" if well else "degraded"

    def report(self) -> dict[str, object]:
        return {
            "status": self.status,
            "database": "ok" if self.database else "down",
            "broker": "ok" if self.broker else "down",
            "worker": "ok" if self.worker else "down",
            "disk": "ok" if self.disk else "low",
            "clock": "ok" if self.on_time else "jumped",
            "last_backup": self.last_backup,
        }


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


def database_answers() -> bool:
    try:
        # On SQLite a transaction takes the write lock, so this finds out if anyone can write.
        with transaction.atomic():
            ScheduledJob.objects.exists()
    except Error:
        return False
    return True


def check() -> Health:
    if not database_answers():
        return without_database()
    try:
        backup = ScheduledJob.objects.filter(name=ScheduledJob.Name.BACKUP).first()
        reading = clock.reading(now=timezone.now())
    except Error:
        return without_database()
    jump = reading if reading.nights_in_doubt else None
    made_at = backup.done_at if backup else None
    return Health(True, *_hint_path.broker_and_worker(), _free_bytes(), made_at, jump)


def without_database() -> Health:
    return Health(False, *_hint_path.broker_and_worker(), _free_bytes(), None)


def _free_bytes() -> int:
    folders = filter(Path.exists, (settings.DATA_FOLDER, settings.BACKUP_FOLDER))
    return min((shutil.disk_usage(folder).free for folder in folders), default=0)
