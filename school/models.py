from django.db import models


class ScheduledJob(models.Model):
    """When a recurring job was last done, and until when one process has it to itself."""

    class Name(models.TextChoices):
        NIGHTLY = "nightly"
        BACKUP = "backup"

    name = models.CharField(max_length=20, primary_key=True)
    done_at = models.DateTimeField(null=True)
    leased_until = models.DateTimeField(null=True)


class SharedKey(models.Model):
    """The secret key, for every machine that uses this database. There is at most one row."""

    key = models.TextField()
