from datetime import date

from django.utils import timezone

from classrooms import school_year
from classrooms.models import Classroom
from school.privacy.erasure import erase_pupils


def expired_classrooms(today: date) -> list[Classroom]:
    """Those archived for longer than the school keeps them, while they hold pupils."""
    return [classroom for classroom in _past_keeping(today) if classroom.pupils.exists()]


def erase_expired(today: date | None = None) -> int:
    """Runs nightly, after a backup."""
    erased = 0
    for classroom in _past_keeping(today or timezone.localdate()):
        erased += erase_pupils(pupils=classroom.pupils.all())
        school_year.delete_if_unused(classroom=classroom)
    return erased


def _past_keeping(today: date) -> list[Classroom]:
    archived = Classroom.objects.exclude(archived_at=None)
    return [one for one in archived if (school_year.erased_on(one) or date.max) <= today]
