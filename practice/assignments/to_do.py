"""The set work that waits for pupils."""

from collections.abc import Sequence
from datetime import date, datetime

from django.db.models import Exists, F, Max, OuterRef, QuerySet, Subquery

from classrooms.models import Pupil
from classrooms.prepared import prepared
from practice.assignments.recipients import levels_of
from practice.attempts import reading
from practice.models import Run
from practice.models.assignments import Assignment, Level, moment_of, open_levels, open_work
from practice.models.checks import Check
from practice.models.drills import LONG_AGO
from practice.models.play import GameResult

Kind = Assignment.Kind


def to_do(pupil: Pupil, now: datetime | None = None) -> list[Level]:
    """In one query, oldest first. A drill's level has `done`, which is None until it is begun."""
    moment = moment_of(pupil, now)
    return _to_do(*moment, reading.midnight(moment[-1]))


def of_kind(levels: Sequence[Level], kind: str) -> list[Level]:
    return [level for level in levels if level.assignment.kind == kind]


def games_to_do(pupil: Pupil) -> list[Level]:
    return of_kind(to_do(pupil), Kind.GAME)


@prepared
def _to_do(
    pupil: int, classroom: int, since: datetime, now: datetime, today: date, midnight: datetime
) -> QuerySet[Level]:
    run = Run.objects.filter(drill=OuterRef("drill"), pupil=pupil, graded=True)
    played = GameResult.objects.filter(set_game=OuterRef("assignment"), pupil=pupil)
    checked = Check.objects.filter(
        pupil=pupil,
        kind=OuterRef("subject"),
        set_aside=False,
        finished_at__gte=OuterRef("assignment__opens_at"),
    )
    # A mission that was mastered today is still part of the day.
    mastered = Run.objects.filter(pupil=pupil, finished_at__lt=midnight, flawless__gte=F("goal"))
    levels = (
        open_levels(pupil, classroom, since, now, today)
        .filter(~Exists(run.exclude(finished_at=None)), ~Exists(played))
        .exclude(Exists(checked), assignment__kind=Kind.CHECK)
        .exclude(subject__in=mastered.values("mission"), assignment__kind=Kind.MISSION)
    )
    levels = levels.select_related("assignment", "drill").defer("drill__pool", "drill__parts")
    return levels.annotate(done=Subquery(run.values("done")))


def open_to(pupils: Sequence[Pupil], kind: str) -> list[tuple[int, Level]]:
    """For pupils of one class: each one's key, with each open level of this kind, done or not."""
    if not pupils:
        return []
    work = list(open_work(*moment_of(pupils[0])[1:]).filter(kind=kind))
    return [(pupil, level) for (_, pupil), level in levels_of(pupils, work).items()]


def checks_waiting(pupils: Sequence[Pupil]) -> list[tuple[int, Level]]:
    """As `open_to`, without the checks that have been taken."""
    taken = Check.objects.filter(pupil__in=pupils, set_aside=False).exclude(finished_at=None)
    rows = taken.values_list("pupil", "kind").annotate(Max("finished_at"))
    last = {(pupil, kind): at for pupil, kind, at in rows}
    return [
        (pupil, level)
        for pupil, level in open_to(pupils, Kind.CHECK)
        if last.get((pupil, level.subject), LONG_AGO) < level.assignment.opens_at
    ]
