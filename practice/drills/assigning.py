"""The short way to set a drill that has one level."""

from collections.abc import Sequence
from datetime import date, datetime
from uuid import UUID

from classrooms.models import Classroom, Pupil
from practice.assignments.recipients import Audience
from practice.assignments.setting import Dates, set_work
from practice.assignments.tasks import DrillTask
from practice.exercises.mixes import Mix
from practice.models import Drill


def set_drill(
    *,
    classroom: Classroom,
    title: str,
    mix: Mix,
    length: int = 10,
    hints: bool = True,
    own_facts: bool = False,
    due_on: date | None = None,
    chosen: Sequence[Pupil] = (),
    uid: UUID | None = None,
    now: datetime | None = None,
) -> Drill:
    """For the whole class if nobody is chosen. Raises NoPuzzles."""
    assignment = set_work(
        classroom=classroom,
        task=DrillTask(title, mix, length, hints, own_facts),
        audience=Audience(pupils=chosen),
        dates=Dates(due_on=due_on),
        uid=uid,
        now=now,
    )
    return assignment.drills.get()
