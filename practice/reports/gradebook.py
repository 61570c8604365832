"""Which assignments a gradebook shows, and how they share its width."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from string import ascii_uppercase

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from classrooms.models import Classroom, Pupil
from practice.attempts.reading import Scope, WorkKind
from practice.models import Run
from practice.models.assignments import Assignment, Recipient
from practice.set_work.grades import Column, Grade, columns_for

Kind = Assignment.Kind
# So many fit across a sheet of paper.
LANES_A_PAGE = 14
MOST_IN_A_LANE = 4
# A grade, and the letter of its assignment where several share the lane.
Entry = tuple[str, Grade]


@dataclass(frozen=True)
class Sheet:
    """One page. A lane is as wide as one grade, and holds assignments for different pupils."""

    number: int
    lanes: list[list[tuple[str, Column]]]
    rows: list[tuple[Pupil, list[list[Entry]]]]

    @property
    def dates(self) -> tuple[date, date]:
        days = [column.task.opens_on for lane in self.lanes for _, column in lane]
        return min(days), max(days)

    @property
    def has_letters(self) -> bool:
        return any(len(lane) > 1 for lane in self.lanes)


def tasks_of(classroom: Classroom, scope: Scope) -> list[Assignment]:
    """What opened on those dates, newest first. Not what was withdrawn before it was used."""
    work = classroom.assignments.filter(opens_at__lte=timezone.now())
    if scope.work is WorkKind.GAMES:
        work = work.filter(kind=Kind.GAME)
    if scope.work is WorkKind.DRILLS:
        work = work.exclude(kind=Kind.GAME)
    begun = Run.objects.filter(drill__assignment=OuterRef("pk"))
    work = work.exclude(~Exists(begun), kind=Kind.DRILL, withdrawn=True)
    work = work.filter(Q(withdrawn_at=None) | Q(withdrawn_at__gte=F("opens_at")))
    dated = work.filter(scope.between("opens_at") | scope.between("set_again_at"))
    return list(dated.order_by("-opens_at", "-pk"))


def lanes_of(tasks: Sequence[Assignment]) -> list[list[Assignment]]:
    """Work for some pupils joins the first lane in which none of them has any."""
    given = defaultdict(set)
    for_some = Recipient.objects.filter(assignment__in=[t.pk for t in tasks if not t.for_everyone])
    for task_id, pupil_id in for_some.values_list("assignment", "pupil"):
        given[task_id].add(pupil_id)
    lanes: list[list[Assignment]] = []
    shared: list[tuple[list[Assignment], set[int]]] = []
    for task in tasks:
        own = given[task.pk]
        for lane, taken in shared:
            if own and len(lane) < MOST_IN_A_LANE and own.isdisjoint(taken):
                lane.append(task)
                taken |= own
                break
        else:
            lanes.append([task])
            if own:
                shared.append((lanes[-1], own))
    return lanes


def sheet_of(number: int, pupils: Sequence[Pupil], lanes: Sequence[list[Assignment]]) -> Sheet:
    """Without the rows of pupils who had left before any of it was set."""
    columns = iter(columns_for(pupils, [task for lane in lanes for task in lane]))
    lettered = [
        [(ascii_uppercase[n] if len(lane) > 1 else "", next(columns)) for n in range(len(lane))]
        for lane in lanes
    ]
    rows = []
    for place, pupil in enumerate(pupils):
        cells = [
            [(letter, c.grades[place]) for letter, c in lane if not c.grades[place].is_blank]
            for lane in lettered
        ]
        if any(cells) or not pupil.left_at:
            rows.append((pupil, cells))
    return Sheet(number, lettered, rows)


def columns_of(pupil: Pupil) -> list[Column]:
    """All that is set for the pupil or that they have worked on, in former classes too."""
    own = Q(classroom=pupil.classroom_id) | Q(pk__in=pupil.received.values("assignment"))
    own |= Q(pk__in=pupil.runs.filter(graded=True).values("drill__assignment"))
    own |= Q(pk__in=pupil.game_results.values("set_game"))
    work = Assignment.objects.filter(own, opens_at__lte=timezone.now())

    def is_shown(column: Column) -> bool:
        grade, task = column.grades[0], column.task
        current = task.classroom_id == pupil.classroom_id and not task.withdrawn
        return grade.begun or (grade.assigned and current)

    return list(filter(is_shown, columns_for([pupil], list(work.order_by("-opens_at", "-pk")))))
