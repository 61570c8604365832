"""Who has an assignment, and at which level.

Until it opens, work follows the class and its groups. Then its recipients are written down, so
that a later move changes nothing. Newcomers get it too, and are written down that night.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from classrooms.models import Classroom, Group, Pupil
from practice.models import Run
from practice.models.assignments import TAKES_NEWCOMERS, Assignment, Level, Recipient

# By the keys of an assignment and a pupil.
Levels = dict[tuple[int, int], Level]


@dataclass(frozen=True)
class Audience:
    """Groups, or else pupils. With neither, the whole class."""

    groups: Sequence[Group] = ()
    pupils: Sequence[Pupil] = ()

    @property
    def is_everyone(self) -> bool:
        return not (self.groups or self.pupils)


EVERYONE = Audience()


def audience_of(assignment: Assignment) -> Audience:
    if assignment.for_everyone:
        return EVERYONE
    if groups := list(assignment.groups.all()):
        return Audience(groups=groups)
    here = Pupil.objects.filter(received__assignment=assignment, classroom=assignment.classroom_id)
    return Audience(pupils=list(here))


def levels_of(
    pupils: Sequence[Pupil], assignments: Sequence[Assignment], *, named: bool = False
) -> Levels:
    """Of the pupils who have each assignment, or of them all if they were `named`."""
    if not assignments:
        return {}
    by_key = {assignment.pk: assignment for assignment in assignments}
    levels = {level.pk: level for level in Level.objects.filter(assignment__in=assignments)}
    offered: defaultdict[int, list[Level]] = defaultdict(list)
    for level in levels.values():
        level.assignment = by_key[level.assignment_id]
        offered[level.assignment_id].append(level)
    rows = Recipient.objects.filter(assignment__in=assignments, pupil__in=pupils)
    found = {(a, p): levels[pk] for a, p, pk in rows.values_list("assignment", "pupil", "level")}
    members = Group.pupils.through.objects.filter(pupil__in=pupils)
    member = set(members.values_list("group", "pupil"))
    reached = members.filter(group__assignments__in=assignments)
    in_audience = set(reached.values_list("group__assignments", "pupil"))
    # What was begun only matters where there is a choice.
    drills = [v.drill_id for own in offered.values() if len(own) > 1 for v in own if v.drill_id]
    runs = Run.objects.filter(graded=True, drill__in=drills, pupil__in=pupils)
    begun = set(runs.values_list("drill", "pupil"))
    for assignment in assignments:
        for pupil in pupils:
            key = assignment.pk, pupil.pk
            had_it = pupil.left_at and assignment.opens_at <= pupil.left_at
            if key in found or not (had_it or pupil.classroom_id == assignment.classroom_id):
                continue
            by_group = assignment.takes_newcomers and key in in_audience
            if named or assignment.for_everyone or by_group:
                found[key] = min(
                    offered[assignment.pk],
                    key=lambda level: (
                        (level.drill_id, pupil.pk) not in begun,
                        (level.group_id, pupil.pk) not in member,
                        level.group_id is None and bool(level.group_name),
                    ),
                )
    return found


def write_down(levels: Levels) -> None:
    rows = (Recipient(assignment_id=a, pupil_id=p, level=level) for (a, p), level in levels.items())
    Recipient.objects.bulk_create(rows, ignore_conflicts=True)


@transaction.atomic
def record_recipients(*, classroom: Classroom, now: datetime | None = None) -> None:
    """Of the class's work that has opened and still takes newcomers."""
    now = now or timezone.now()
    unsettled = Q(recorded_on=None) | Q(closes_on=None) | Q(closes_on__gte=F("recorded_on"))
    work = classroom.assignments.filter(TAKES_NEWCOMERS, unsettled, opens_at__lte=now)
    if began := classroom.year_began_at:
        work = work.filter(
            Q(recorded_on=None) | Q(opens_at__gte=began) | Q(set_again_at__gte=began)
        )
    record(list(work.filter(withdrawn=False).select_for_update()), classroom, now)


def record(assignments: Sequence[Assignment], classroom: Classroom, now: datetime) -> None:
    write_down(levels_of(list(classroom.pupils.all()), assignments))
    today = timezone.localdate(now)
    Assignment.objects.filter(pk__in=[each.pk for each in assignments]).update(recorded_on=today)
    for assignment in assignments:
        assignment.recorded_on = today
