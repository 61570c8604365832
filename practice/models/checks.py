from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classrooms.models import Addressable, Pupil
from games.pad import KEPT_LENGTH
from practice.exercises.question import Question


class Check(Addressable):
    """One pupil's sitting: no help, and one try at each question."""

    class Kind(models.TextChoices):
        # Translators: a short test that finds out what a pupil can do
        COURSE = "course", _("Agent check")
        TABLES = "tables", _("Tables check")
        # Translators: a short test with which a pupil skips a mission that they can do already
        MISSION = "mission", _("Shortcut")

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="checks")
    kind = models.CharField(max_length=7, choices=Kind)
    # The one that the pupil tests out of.
    mission = models.CharField(max_length=40, blank=True, default="")
    # It is the pupil's first, and counts what they can do already as mastered.
    places = models.BooleanField(default=False)
    timed = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    # By the teacher. It then counts for nothing.
    set_aside = models.BooleanField(default=False)
    # These follow from its questions: time worked, and [value, error] by strand and overall.
    seconds = models.PositiveIntegerField(default=0)
    levels = models.JSONField(default=dict)
    # The keys of the missions that it counted as mastered.
    credited = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil", "kind", "mission"],
                condition=Q(set_aside=False) & (Q(finished_at=None) | Q(kind="mission")),
                name="one_check_at_a_time",
            )
        ]


class CheckQuestion(models.Model):
    class Outcome(models.TextChoices):
        OPEN = ""
        RIGHT = "right"
        WRONG = "wrong"
        # "I don't know yet", or the time ran out.
        PASSED = "passed"
        # A timed question whose time nobody can vouch for. It counts neither way.
        DROPPED = "dropped"

    # Django keeps the name "check" for itself.
    sitting = models.ForeignKey(Check, models.CASCADE, related_name="questions", db_index=False)
    position = models.PositiveSmallIntegerField()
    # A Question.
    asked = models.JSONField()
    # In the course's check: the rung that it was made from.
    strand = models.CharField(max_length=9, blank=True, default="")
    difficulty = models.SmallIntegerField(default=0)
    shown_at = models.DateTimeField()
    answer = models.CharField(max_length=KEPT_LENGTH, blank=True, default="")
    outcome = models.CharField(max_length=7, choices=Outcome, blank=True, default=Outcome.OPEN)
    seconds = models.FloatField(default=0)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["sitting", "position"], name="one_check_question")
        ]

    @cached_property
    def question(self) -> Question:
        return Question.from_json(self.asked)

    @property
    def right(self) -> bool:
        return self.outcome == self.Outcome.RIGHT
