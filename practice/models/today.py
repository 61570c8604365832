from django.db import models

from classrooms.models import Pupil
from practice.models.drills import LONG_AGO


class ReviewSchedule(models.Model):
    """When a pupil's skills and facts come back. It follows from their missions and attempts."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="review_schedule")
    # Those of a practice.today.schedule.Schedule.
    entries = models.JSONField(default=dict)
    # The time of the last attempt that it includes.
    read_to = models.DateTimeField(default=LONG_AGO)
