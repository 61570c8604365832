from django.db import models

from classrooms.models import Classroom, Pupil
from games.models import Table
from games.tables.options import Options
from practice.models.assignments import Assignment


class GameRules(models.Model):
    """What a teacher allows in a class's games. A class without a row has the defaults."""

    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="game_rules")
    invitations = models.BooleanField(default=False)
    operations = models.CharField(max_length=4, default=Options.operations)
    faces = models.PositiveSmallIntegerField(default=Options.faces)

    @classmethod
    def of(cls, classroom: Classroom) -> "GameRules":
        return cls.objects.filter(classroom=classroom).first() or cls(classroom=classroom)


class Call(models.Model):
    """The teacher calls a pupil's tablet to a page. Following the call deletes it."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="call")
    path = models.CharField(max_length=200)
    expires_at = models.DateTimeField()


class GameResult(models.Model):
    """A pupil played a game of Secret Code to its end. The counts follow from the attempts."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="game_results", db_index=False)
    # The result outlives the table, which goes with the class that the pupil may have left.
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="results")
    set_game = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="results")
    short = models.BooleanField()
    # Rolls that could be cracked, and those cracked without being shown the way.
    chances = models.PositiveSmallIntegerField()
    cracked = models.PositiveSmallIntegerField()
    # Cracked at the first try, with no hint and no help. Version 0.1 did not count them.
    unaided = models.PositiveSmallIntegerField(null=True)
    # Enough codes were cracked at the first try to master the course's last mission.
    skilful = models.BooleanField(default=True)
    finished_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pupil", "table"], name="one_result_a_table")
        ]
