"""Days without school, and ready-made terms that have been filled in."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from classrooms.models import NAME_LENGTH, Addressable, Classroom


class Holiday(Addressable):
    # Null: the whole school's.
    classroom = models.ForeignKey(Classroom, models.CASCADE, null=True, related_name="holidays")
    name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    first = models.DateField()
    last = models.DateField()
    # For the undo: the dates before and after, by the key of each assignment that it moved.
    moved = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["first", "id"]
        constraints = [
            models.CheckConstraint(condition=Q(first__lte=F("last")), name="holiday_in_order")
        ]


class Term(Addressable):
    """Its assignments keep their order when a holiday moves them."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="terms")
    # The Monday that the teacher chose. A holiday may have put the first week off since.
    starts_on = models.DateField()
