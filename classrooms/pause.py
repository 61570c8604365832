"""The teacher stops all work in a class for a moment, or ends the lesson."""

from datetime import timedelta

from django.utils import timezone

from classrooms.models import Classroom, SignIn

LONGEST = timedelta(minutes=45)


def pause_class(*, classroom: Classroom) -> None:
    classroom.paused_until = timezone.now() + LONGEST
    classroom.save(update_fields=["paused_until"])


def resume_class(*, classroom: Classroom) -> None:
    classroom.paused_until = None
    classroom.save(update_fields=["paused_until"])


def sign_out_class(*, classroom: Classroom) -> None:
    SignIn.objects.filter(pupil__classroom=classroom).delete()
    resume_class(classroom=classroom)
