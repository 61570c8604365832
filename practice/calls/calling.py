"""The teacher sends tablets to a page."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from classrooms.changes import Topic, announce
from classrooms.models import Pupil
from practice.models.play import Call

# Long enough for a tablet that was asleep, short enough not to reach into the next lesson.
CALLS_LAST = timedelta(minutes=10)


def call_pupils(*, pupils: Iterable[Pupil], path: str) -> None:
    """Their tablets go to this page by themselves, once."""
    expires_at = timezone.now() + CALLS_LAST
    calls = Call.objects.bulk_create(
        [Call(pupil=pupil, path=path, expires_at=expires_at) for pupil in pupils],
        update_conflicts=True,
        unique_fields=["pupil"],
        update_fields=["path", "expires_at"],
    )
    announce(*(Topic.PUPIL.of(call.pupil_id) for call in calls))


def drop_calls(*, path: str, pupils: Iterable[Pupil] | None = None) -> None:
    calls = Call.objects.filter(path=path)
    (calls if pupils is None else calls.filter(pupil__in=pupils)).delete()
