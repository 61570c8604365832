"""The only way a pupil is ever removed."""

from collections.abc import Iterable

from django.db import connection, transaction

from classrooms import enrolment, sign_in_checks
from classrooms.models import Pupil
from practice.play.leaving import leave_all_tables


def erase_pupils(*, pupils: Iterable[Pupil]) -> int:
    """Their work goes with them. In classmates' games a nameless agent keeps their seat."""
    # One transaction each, so that erasing a whole class never holds up a lesson.
    erased = sum(_erase(pupil) for pupil in pupils)
    if erased:
        transaction.on_commit(_empty_the_log)
    return erased


@transaction.atomic
def _erase(pupil: Pupil) -> bool:
    leave_all_tables(pupil=pupil)
    sign_in_checks.unlock_pupil(pupil=pupil)
    # Only while they are still in the class that the caller had in mind.
    deleted, _kinds = Pupil.objects.filter(pk=pupil.pk, classroom=pupil.classroom).delete()
    # "Ben K." would still tell of another Ben.
    enrolment.tell_apart(pupil.classroom)
    return deleted > 0


def _empty_the_log() -> None:
    """secure_delete blanks the rows in SQLite's file, but its write-ahead log holds old copies."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
