from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classrooms.models import Pupil
from games.pad import KEPT_LENGTH
from practice.models.drills import KIND_LENGTH, Puzzle, operations_field


class Attempt(models.Model):
    """One thing a pupil did with a roll. Only `tallied` ever changes."""

    class Source(models.TextChoices):
        DRILL = "drill", _("Drill")
        PRACTICE = "practice", _("Free practice")
        GAME = "game", _("Game")

    class Action(models.TextChoices):
        CALCULATION = "calculation", _("Calculation")
        CANNOT = "cannot", _("Said it can’t be cracked")
        GIVE_UP = "give_up", _("Gave up")

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="attempts", db_index=False)
    source = models.CharField(max_length=8, choices=Source)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, null=True, related_name="attempts")
    # Shared by all attempts at one roll.
    roll = models.UUIDField()
    kind = models.CharField(max_length=KIND_LENGTH, default="crack")
    dice = models.JSONField()
    code = models.PositiveSmallIntegerField()
    # The fact that the question was about, if it was about one.
    fact = models.CharField(max_length=7, blank=True, default="")
    fewest = models.PositiveSmallIntegerField(null=True)
    invited = operations_field()
    needed = operations_field()

    action = models.CharField(max_length=11, choices=Action)
    answer = models.CharField(max_length=KEPT_LENGTH, blank=True)
    correct = models.BooleanField()
    problem = models.CharField(max_length=20, blank=True)
    hints = models.PositiveSmallIntegerField()
    # As in Puzzle, up to this attempt.
    helped = models.JSONField(default=list)
    dice_used = models.PositiveSmallIntegerField(default=0)
    # Lists of [left, operation, right, result], all as text.
    steps = models.JSONField(default=list)
    slips = models.JSONField(default=list)
    used = operations_field()
    # Those in a step or line that was not true.
    slipped = operations_field()

    # The pupil's first attempt at this roll.
    opens_roll = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)
    # A mark on each attempt, not a highest id: PostgreSQL can commit ids out of order.
    tallied = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["pupil", "created_at"], name="attempts_by_pupil"),
            models.Index(
                fields=["pupil"], condition=models.Q(tallied=False), name="attempts_to_tally"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["roll", "pupil", "action", "answer"], name="no_attempt_twice"
            )
        ]
