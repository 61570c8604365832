"""What a tablet must know on every page: is there a pause, a call or an invitation?"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Pupil
from classrooms.prepared import prepared
from games.models import Table
from practice.models.play import Call


class News(NamedTuple):
    message: dict[str, object]
    # When it ends by itself.
    until: datetime | None = None


def news_for(pupils: Sequence[Pupil]) -> News:
    """For those who share one tablet."""
    classroom, now = pupils[0].classroom, timezone.now()
    if classroom.paused:
        return News({"paused": True}, classroom.paused_until)
    if any(_call_to(pupil.pk, now) for pupil in pupils):
        return News({"go": reverse("practice:follow_call")})
    for pupil in pupils:
        for table, until in _invitation_to(pupil.pk, classroom.pk, now):
            return News({"invited": reverse("practice:table", args=[table])}, until)
    return News({})


@prepared
def _call_to(pupil: int, now: datetime) -> QuerySet[Call, tuple[int]]:
    return Call.objects.filter(pupil=pupil, expires_at__gt=now).values_list("id")


@prepared
def _invitation_to(
    pupil: int, classroom: int, now: datetime
) -> QuerySet[Table, tuple[UUID, datetime | None]]:
    waiting = Table.objects.filter(classroom=classroom, status=Table.Status.WAITING, due_at__gt=now)
    invited = waiting.filter(seats__pupil=pupil, seats__invited=True)
    return invited.order_by("due_at").values_list("uid", "due_at")[:1]
