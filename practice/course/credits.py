"""Missions that count as mastered without a go, and a teacher's say about one pupil."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from classrooms.models import Pupil
from practice.models.course import MissionCredit

How = MissionCredit.How


def credit_missions(
    *, pupil: Pupil, keys: Iterable[str], how: str, now: datetime | None = None
) -> None:
    """Doing so twice changes nothing. A teacher's say still overrules it."""
    now = now or timezone.now()
    rows = (MissionCredit(pupil=pupil, mission=key, how=how, given_at=now) for key in keys)
    MissionCredit.objects.bulk_create(rows, ignore_conflicts=True)


def withdraw_credits(*, pupil: Pupil, keys: Iterable[str], how: str) -> None:
    pupil.mission_credits.filter(mission__in=keys, how=how).delete()


@transaction.atomic
def overrule(*, pupil: Pupil, key: str, mastered: bool | None) -> None:
    """None takes the teacher's say back. Mastery that was earned in a go always stays."""
    said = {True: [How.TEACHER], False: [How.WITHHELD], None: []}[mastered]
    says = pupil.mission_credits.filter(mission=key, how__in=(How.TEACHER, How.WITHHELD))
    says.exclude(how__in=said).delete()
    for how in said:
        credit_missions(pupil=pupil, keys=[key], how=how)
