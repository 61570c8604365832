"""What a pupil has to do, and which of it comes first."""

from dataclasses import dataclass
from datetime import date

from classrooms.models import Pupil
from practice.course.progress import Stop, next_mission
from practice.drills.grades import Grade, drill_columns
from practice.models import Run
from practice.models.drills import drills_for

RECENT = 6


@dataclass(frozen=True)
class Agenda:
    """The next thing is the first of these that there is: a drill, `begun`, `mission`."""

    drills: list[Grade]
    begun: Run | None
    mission: Stop | None
    finished: list[Grade]


def agenda_of(pupil: Pupil) -> Agenda:
    set_drills = list(drills_for(pupil).order_by("id"))
    grades = [column.grades[0] for column in drill_columns([pupil], set_drills)]
    drills = [grade for grade in grades if not grade.finished]
    drills.sort(key=lambda grade: (grade.run is None, grade.drill.due_on or date.max))
    mission = None if drills else next_mission(pupil)
    begun = None
    if not drills and not (mission and mission.assigned):
        begun = pupil.runs.select_related("drill").defer("drill__pool").order_by("id").last()
        # A mission has a card of its own.
        if begun and (begun.finished_at or begun.mission or begun.graded):
            begun = None
    return Agenda(drills, begun, mission, [g for g in reversed(grades) if g.finished][:RECENT])
