from django.utils import timezone

from classrooms import school_year
from classrooms.models import Classroom
from school.privacy.erasure import erase_pupils


def erase_expired() -> int:
    """Erases the pupils of classes archived for longer than the school keeps them. Runs nightly."""
    erased, today = 0, timezone.localdate()
    for classroom in Classroom.objects.exclude(archived_at=None):
        last_day = school_year.erased_on(classroom)
        if last_day and last_day <= today:
            erased += erase_pupils(pupils=classroom.pupils.all())
            school_year.delete_if_unused(classroom=classroom)
    return erased
