from django.db import models


class ScheduledJob(models.Model):
    """When a recurring job was last done, and until when one process has it to itself."""

    class Name(models.TextChoices):
        NIGHTLY = "nightly"
        BACKUP = "backup"

    name = models.CharField(max_length=20, primary_key=True)
    done_at = models.DateTimeField(null=True)
    leased_until = models.DateTimeField(null=True)


class Clock(models.Model):
    """What the clock showed when it was last read, and its last jump. There is at most one row."""

    seen_at = models.DateTimeField()
    jumped_from = models.DateTimeField(null=True)
    jumped_to = models.DateTimeField(null=True)
    # So many more nightly jobs delete nothing, unless the administrator confirms the date.
    nights_in_doubt = models.PositiveSmallIntegerField(default=0)


class SharedKey(models.Model):
    """The secret key, for every machine that uses this database. There is at most one row."""

    key = models.TextField()
