from django.db import models

from classrooms.models import Addressable, Classroom, Pupil
from practice.models.drills import operations_field


class Heist(Addressable):
    """A class's newest heist. Starting the next deletes it. It holds nothing about one pupil.

    Its times are read from classrooms.pause.lesson_clock, which stands still in a pause.
    """

    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="heist")
    operations = operations_field()
    faces = models.PositiveSmallIntegerField()
    # A practice.heist.way.Way.
    way = models.JSONField()
    # When the guard arrives. Until the first laser sets him off: when a forgotten heist ends.
    ends_at = models.DateTimeField()
    stopped = models.BooleanField(default=False)
    # For the wall: the newest clever ways, and the hardest rolls that were cracked.
    clever = models.JSONField(default=list)
    hardest = models.JSONField(default=list)


class HeistAgent(models.Model):
    """A pupil in a heist, and the roll in front of them."""

    heist = models.ForeignKey(Heist, models.CASCADE, related_name="agents", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="heist_agents")
    joined_at = models.DateTimeField()
    # The difficulty that their next code aims at.
    level = models.FloatField()
    # How many rolls are over, which is also the number of the open one.
    rolls = models.PositiveIntegerField(default=0)
    # The dice kept from the last code, or 0 at the start of a turn.
    saved = models.PositiveSmallIntegerField(default=0)
    # A practice.exercises.question.Question, or empty between rolls.
    question = models.JSONField(default=dict)
    # By the lesson's clock.
    dealt_at = models.DateTimeField()
    helped = models.JSONField(default=list)
    # When they last opened a laser, and how many rolls have opened none since.
    opened_at = models.DateTimeField(null=True)
    misses = models.PositiveIntegerField(default=0, db_default=0)
    paid = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["heist", "pupil"], name="joins_once")]
