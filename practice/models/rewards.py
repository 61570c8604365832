from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classrooms.models import Classroom, Pupil


class TicketRules(models.Model):
    """What a teacher set for Würfelhelden. A class without a row has the defaults."""

    class Mode(models.TextChoices):
        TICKETS = "tickets", _("A game costs one ticket")
        FREE = "free", _("Free for everyone")
        OFF = "off", _("Switched off")

    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="ticket_rules")
    mode = models.CharField(max_length=7, choices=Mode, default=Mode.TICKETS)
    stamps_a_ticket = models.PositiveSmallIntegerField(default=10)
    tickets_a_day = models.PositiveSmallIntegerField(default=3)
    games_a_day = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(stamps_a_ticket__gte=1), name="tickets_take_work")
        ]


class Purse(models.Model):
    """The sums of a pupil's ledger entries. The database refuses a negative one."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="purse")
    tickets = models.PositiveIntegerField(default=0)
    stamps = models.PositiveIntegerField(default=0)
    # The last day on which tickets were earned, and how many.
    earned_on = models.DateField(null=True)
    earned = models.PositiveSmallIntegerField(default=0)


class LedgerEntry(models.Model):
    """One change to a purse. Never changed once written."""

    class Kind(models.TextChoices):
        WORK = "work", _("Earned")
        GRANT = "grant", _("Given by a teacher")
        SEAT = "seat", _("Spent on a game")
        REFUND = "refund", _("Given back")

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="ledger", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    # The id of the run, the game or the teacher's form.
    occasion = models.UUIDField()
    # Counts up when a pupil leaves a game before its start and sits down at it again.
    sitting = models.PositiveSmallIntegerField(default=0)
    tickets = models.SmallIntegerField(default=0)
    stamps = models.SmallIntegerField(default=0)
    # For work: the stamps given for each reason.
    reasons = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["pupil", "kind", "occasion", "sitting"], name="nothing_booked_twice"
            )
        ]


class CaughtVillain(models.Model):
    """A poster in a pupil's album."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="villains", db_index=False)
    game = models.UUIDField()
    villain = models.PositiveSmallIntegerField()
    worth = models.PositiveSmallIntegerField()
    caught_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pupil", "game", "villain"], name="caught_once_a_game")
        ]
