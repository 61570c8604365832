"""Who gets a letter home, and about which goal."""

from collections.abc import Sequence
from datetime import date

from classrooms.models import Classroom, Pupil
from practice.assignments.recipients import levels_of
from practice.homework.weeks import stopped_on
from practice.models.assignments import Assignment, Level


def goals_ahead(classroom: Classroom, pupils: Sequence[Pupil], today: date) -> dict[Pupil, Level]:
    """Each pupil's goal that is running, or else their next. Pupils without one are left out."""
    goals = classroom.assignments.filter(kind=Assignment.Kind.MINUTES, withdrawn=False)
    ahead = [
        goal
        for goal in goals.order_by("opens_at", "pk")
        if today <= (goal.due_on or goal.closes_on or today) and today < stopped_on(goal)
    ]
    levels = levels_of(pupils, ahead)
    own = {p: [levels[g.pk, p.pk] for g in ahead if (g.pk, p.pk) in levels] for p in pupils}
    return {pupil: found[0] for pupil, found in own.items() if found}
