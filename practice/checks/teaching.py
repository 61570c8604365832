"""A teacher opens a check, closes it, or sets one aside."""

from collections.abc import Sequence

from django.db import transaction

from classrooms.changes import Topic, announce
from classrooms.models import Pupil
from practice.checks.formats import FORMATS
from practice.models.checks import Check, OpenedCheck


def open_check(*, pupils: Sequence[Pupil], kind: str) -> None:
    rows = (OpenedCheck(pupil=pupil, kind=kind) for pupil in pupils)
    OpenedCheck.objects.bulk_create(rows, ignore_conflicts=True)


def close_check(*, pupils: Sequence[Pupil], kind: str) -> None:
    """Those who have begun may still finish."""
    OpenedCheck.objects.filter(pupil__in=pupils, kind=kind).delete()


@transaction.atomic
def set_aside(*, check: Check, again: bool) -> None:
    """It no longer counts for missions mastered or facts known."""
    for latest in Check.objects.select_for_update().filter(pk=check.pk, set_aside=False):
        latest.set_aside = True
        latest.save(update_fields=["set_aside"])
        FORMATS[latest.kind].take_back(latest)
        if again and not check.mission:
            open_check(pupils=[check.pupil], kind=check.kind)
        elif not latest.finished_at:
            close_check(pupils=[check.pupil], kind=check.kind)
        announce(Topic.LESSON.of(check.pupil.classroom_id))
