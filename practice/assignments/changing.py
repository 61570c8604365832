"""A teacher changes work that is set. Nothing here deletes work or a grade."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from classrooms.changes import Topic, announce
from classrooms.models import Pupil
from practice.assignments.recipients import Audience, record
from practice.assignments.setting import Dates, address, opening
from practice.models.assignments import Assignment, State


def _lock(assignment: Assignment) -> None:
    assignment.refresh_from_db(from_queryset=Assignment.objects.select_for_update())
    announce(Topic.CLASS.of(assignment.classroom_id))


@transaction.atomic
def rename(*, assignment: Assignment, title: str) -> None:
    _lock(assignment)
    if title != assignment.title:
        assignment.title = title
        assignment.save(update_fields=["title"])
        assignment.drills.update(title=title)


@transaction.atomic
def change_dates(*, assignment: Assignment, dates: Dates, now: datetime | None = None) -> None:
    """The day on which work opened can be put off, but not put further back."""
    now = now or timezone.now()
    _lock(assignment)
    opens_at = opening(dates.opens_on, now)
    if opens_at > now or assignment.opens_at > now:
        assignment.opens_at, assignment.set_again_at = opens_at, None
    assignment.due_on, assignment.closes_on = dates.due_on, dates.closes_on
    if assignment.opens_at > now:
        # It follows the class and its groups again.
        assignment.recorded_on = None
        if assignment.for_everyone or assignment.groups.exists():
            assignment.recipients.all().delete()
    assignment.save()
    if assignment.opens_at <= now and not assignment.recorded_on:
        record([assignment], assignment.classroom, now)


@transaction.atomic
def change_recipients(
    *, assignment: Assignment, audience: Audience, now: datetime | None = None
) -> None:
    """Whoever had it keeps their level, and whoever has left the class stays on record."""
    _lock(assignment)
    assignment.for_everyone, assignment.recorded_on = audience.is_everyone, None
    assignment.save(update_fields=["for_everyone", "recorded_on"])
    now = now or timezone.now()
    rows = assignment.recipients.all()
    if assignment.opens_at <= now:
        named = [pupil.pk for pupil in audience.pupils]
        staying = Pupil.objects.filter(Q(groups__in=audience.groups) | Q(pk__in=named))
        rows = rows.filter(pupil__classroom=assignment.classroom_id).exclude(pupil__in=staying)
    if assignment.opens_at > now or not audience.is_everyone:
        rows.delete()
    address(assignment, audience, now)


@transaction.atomic
def withdraw(*, assignment: Assignment) -> None:
    _lock(assignment)
    assignment.withdrawn, assignment.withdrawn_at = True, assignment.withdrawn_at or timezone.now()
    assignment.save(update_fields=["withdrawn", "withdrawn_at"])


@transaction.atomic
def set_again(*, assignment: Assignment) -> None:
    """Undoes whatever hides it from pupils: withdrawal, its closing date, or a new school year."""
    _lock(assignment)
    now, today = timezone.now(), timezone.localdate()
    assignment.withdrawn, assignment.withdrawn_at = False, None
    if assignment.closes_on and assignment.closes_on < today:
        assignment.closes_on = None
    if assignment.state is State.LAST_YEAR:
        assignment.set_again_at = now
    assignment.save()
