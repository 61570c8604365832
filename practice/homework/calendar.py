"""A class's weekly goals, a week at a time, for the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from classrooms.models import Classroom, Pupil
from classrooms.stays import presences_of
from practice.assignments.holidays import days_off
from practice.assignments.recipients import levels_of
from practice.homework.counting import Standing, worked_in
from practice.homework.weeks import Week, stopped_on, weeks_had
from practice.models.assignments import Assignment


@dataclass(frozen=True)
class Sheet:
    goal: Assignment
    week: Week
    rows: list[Standing]

    @property
    def met(self) -> int:
        return sum(row.is_met for row in self.rows)


@dataclass(frozen=True)
class Calendar:
    sheets: list[Sheet]
    # The Mondays of the nearest other weeks in which a goal's week began.
    earlier: date | None
    later: date | None


def calendar_of(classroom: Classroom, pupils: Sequence[Pupil], asked: str, today: date) -> Calendar:
    """`asked` names a Monday. Without it, the weeks that hold today, or else the latest."""
    goals = classroom.assignments.filter(kind=Assignment.Kind.MINUTES).order_by("opens_at", "pk")
    off = days_off(classroom.pk)
    weeks = [(g, week) for g in goals for week in weeks_had(g, today, off)]
    mondays = {str(week.monday): week.monday for _, week in weeks}
    if asked in mondays:
        shown = [(goal, week) for goal, week in weeks if week.monday == mondays[asked]]
    else:
        latest = max(mondays.values(), default=None)
        running = [(g, week) for g, week in weeks if today <= week.last and today < stopped_on(g)]
        shown = running or [(goal, week) for goal, week in weeks if week.monday == latest]
    levels = levels_of(pupils, [goal for goal, _ in shown])
    worked = worked_in(pupils, [week for _, week in shown])
    there = {pk: one for (pk, _), one in presences_of(pupils, [classroom.pk]).items()}

    def rows(goal: Assignment, week: Week) -> list[Standing]:
        return [
            Standing(pupil, levels[goal.pk, pupil.pk], week, worked, today, there[pupil.pk])
            for pupil in pupils
            if (goal.pk, pupil.pk) in levels and there[pupil.pk].meets(week.first, week.last)
        ]

    here = max((week.monday for _, week in shown), default=today)
    return Calendar(
        sheets=[Sheet(goal, week, rows(goal, week)) for goal, week in shown],
        earlier=max((day for day in mondays.values() if day < here), default=None),
        later=min((day for day in mondays.values() if day > here), default=None),
    )
