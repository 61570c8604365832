from django.db import models

from classrooms.models import Pupil
from practice.models.drills import Drill


class Tally(models.Model):
    """What one pupil's attempts add up to in one stretch of days. It follows from them."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="tallies", db_index=False)
    # See practice.attempts.stretches.
    stretch = models.BigIntegerField()
    in_games = models.BooleanField()
    # The two halves of a practice.attempts.counting.Counts.
    rolls = models.JSONField()
    facts = models.JSONField()
    # See practice.attempts.active_time.
    seconds = models.PositiveIntegerField(default=0)
    # By how much the number of known facts changed, in any work. It is 0 where `in_games`.
    learnt = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil", "stretch", "in_games"], name="one_tally_a_stretch"
            )
        ]


class FollowUp(models.Model):
    """A drill was set for a pupil because of a finding."""

    drill = models.ForeignKey(Drill, models.CASCADE, related_name="follow_ups", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="follow_ups")
    # A practice.reports.findings.Habit, and the operation, facts or kind of slip that it is about.
    habit = models.CharField(max_length=10)
    operation = models.CharField(max_length=1, blank=True)
    facts = models.JSONField(default=list)
    mistake = models.CharField(max_length=20, blank=True, default="")
    # Or a practice.reports.pace.Pace, and the mission on which the pupil was stuck.
    mission = models.CharField(max_length=40, blank=True, default="")
    # The evidence that the teacher saw: the habit showed in `part` of `whole` rolls.
    part = models.PositiveIntegerField()
    whole = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["drill", "pupil"], name="one_follow_up")]
