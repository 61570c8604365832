from django.db import models

from classrooms.models import Addressable, Classroom, Pupil
from practice.models.drills import operations_field

# Five dice with every bracket there could be, and room to spare.
WAY_LENGTH = 60


class WarmUp(Addressable):
    """One roll for the whole class. Ending it, or starting the next, deletes it."""

    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="warm_up")
    dice = models.JSONField()
    code = models.PositiveSmallIntegerField()
    operations = operations_field()
    # The gists of the ways on the wall, in the order in which they were revealed.
    revealed = models.JSONField(default=list)
    # A forgotten warm-up ends by itself.
    open_until = models.DateTimeField()


class SentWay(models.Model):
    warm_up = models.ForeignKey(WarmUp, models.CASCADE, related_name="sent", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="warm_up_ways")
    # See games.arithmetic.variety.gist.
    gist = models.CharField(max_length=WAY_LENGTH)
    # The pupil's calculation as one line, written by our printer.
    line = models.CharField(max_length=WAY_LENGTH)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["warm_up", "pupil", "gist"], name="no_way_twice")
        ]
