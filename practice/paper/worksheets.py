"""A drill's questions for paper."""

import random
from uuid import UUID

from classrooms.models import Classroom
from practice.assignments.tasks import DrillTask
from practice.exercises.question import Question
from practice.models import Drill

# So that neighbours, or a second go, get other puzzles.
VERSIONS = ("A", "B", "C")


def unset_drill(classroom: Classroom, task: DrillTask) -> Drill:
    """Never saved. The same task gives the same sheets. Raises NoPuzzles."""
    return Drill(uid=UUID(int=0), classroom=classroom, **task.drill_fields(seed=0))


def worksheet(drill: Drill, version: str) -> list[Question]:
    """Always the same, so that a reprint matches the key that the teacher already has."""
    return drill.deal(drill.length, random.Random(f"{drill.uid}:{version}"))
