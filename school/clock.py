"""Notices when the machine's clock jumps, so that a wrong date deletes nothing."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import F, Min

from school.models import Clock, ScheduledJob

# A server may be off over a long weekend. A longer gap cannot be told from a wrong date.
LONGEST_GAP = timedelta(days=4)
# Machines differ a little, and time servers correct them.
SLACK = timedelta(minutes=5)
NIGHTS_IN_DOUBT = 7


def in_future(time: datetime, now: datetime) -> bool:
    return time > now + SLACK


def reading(*, now: datetime) -> Clock:
    """What a look at the clock finds. It is not saved."""
    clock = Clock.objects.first() or Clock(pk=1, seen_at=_last_sign_of_life() or now)
    if in_future(clock.seen_at, now) or now - clock.seen_at > LONGEST_GAP:
        clock.jumped_from, clock.jumped_to = clock.seen_at, now
        clock.nights_in_doubt = NIGHTS_IN_DOUBT
    clock.seen_at = now
    return clock


def _last_sign_of_life() -> datetime | None:
    """In a database that is new, or comes from a release which did not watch the clock."""
    nights = ScheduledJob.objects.filter(name=ScheduledJob.Name.NIGHTLY)
    made: datetime | None = MigrationRecorder.Migration.objects.aggregate(at=Min("applied"))["at"]
    return nights.values_list("done_at", flat=True).first() or made


@transaction.atomic
def look(*, now: datetime) -> Clock:
    Clock.objects.select_for_update().exists()
    clock = reading(now=now)
    # Machines that start together may each make the row.
    Clock.objects.bulk_create([clock], ignore_conflicts=True)
    clock.save()
    return clock


def count_night() -> None:
    Clock.objects.filter(nights_in_doubt__gt=0).update(nights_in_doubt=F("nights_in_doubt") - 1)


@transaction.atomic
def confirm(*, now: datetime) -> None:
    look(now=now)
    Clock.objects.update(nights_in_doubt=0)
