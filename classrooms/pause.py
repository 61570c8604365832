"""The teacher stops all work in a class for a moment, or ends the lesson."""

from datetime import timedelta

from django.utils import timezone

from classrooms.changes import Topic, announce
from classrooms.models import Classroom, SignIn
from classrooms.tablets import end_sign_ins

LONGEST = timedelta(minutes=45)


def pause_class(*, classroom: Classroom) -> None:
    classroom.paused_until = timezone.now() + LONGEST
    classroom.save(update_fields=["paused_until"])
    announce(Topic.CLASS.of(classroom.pk))


def resume_class(*, classroom: Classroom) -> None:
    classroom.paused_until = None
    classroom.save(update_fields=["paused_until"])
    announce(Topic.CLASS.of(classroom.pk))


def sign_out_class(*, classroom: Classroom) -> None:
    end_sign_ins(SignIn.objects.filter(pupil__classroom=classroom))
    resume_class(classroom=classroom)
