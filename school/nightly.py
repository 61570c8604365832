"""The nightly job: delete what is past keeping, back up, rotate the backups, and tally."""

import logging
from collections.abc import Callable
from datetime import datetime, time, timedelta

from django.conf import settings
from django.core.management import call_command
from django.db.models import Q
from django.utils import timezone

from practice.attempts.tallying import tally_everyone
from school.backups import shelf
from school.models import ScheduledJob
from school.privacy.retention import erase_expired

log = logging.getLogger(__name__)

STARTS_AT = time(1, 30)
# If the process dies or a step fails, the job is tried again after this long.
LEASE = timedelta(hours=1)


def last_start(now: datetime) -> datetime:
    """A server that was switched off at that time catches up when it is back."""
    local = timezone.localtime(now)
    day = local.date() - timedelta(days=local.time() < STARTS_AT)
    return timezone.make_aware(datetime.combine(day, STARTS_AT))


def take_lease(*, now: datetime) -> bool:
    ScheduledJob.objects.get_or_create(name=ScheduledJob.Name.NIGHTLY)
    due = Q(done_at=None) | Q(done_at__lt=last_start(now))
    free = Q(leased_until=None) | Q(leased_until__lte=now)
    waiting = ScheduledJob.objects.filter(due, free, name=ScheduledJob.Name.NIGHTLY)
    return bool(waiting.update(leased_until=now + LEASE))


def run_if_due(*, now: datetime) -> None:
    if not take_lease(now=now):
        return
    # No step depends on another: a full disk must not stop the deleting.
    results = [_succeeds(step, now) for step in (_forget, _back_up, _tally)]
    if all(results):
        ScheduledJob.objects.filter(name=ScheduledJob.Name.NIGHTLY).update(
            done_at=now, leased_until=None
        )


def _succeeds(step: Callable[[datetime], None], now: datetime) -> bool:
    try:
        step(now)
    except Exception:
        log.exception("The nightly job failed. It is tried again in an hour.")
        return False
    return True


def _forget(now: datetime) -> None:
    call_command("clearsessions")
    erase_expired()


def _tally(now: datetime) -> None:
    """After an upgrade all attempts may be waiting, and a report would have to tally them first."""
    tally_everyone()


def _back_up(now: datetime) -> None:
    if settings.BACKUP_DAYS:
        shelf.back_up(occasion=shelf.NIGHTLY)
    # Only after a good backup, so that weeks of failures cannot leave the school with none.
    shelf.rotate(now=now)
