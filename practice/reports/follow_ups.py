"""Did the drill that was set for a finding change the habit?"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from classrooms.models import Classroom
from classrooms.stays import not_after_leaving, roll_of
from games.arithmetic.calculation import Operation
from games.working_out.mistakes import Mistake
from practice.attempts.counting import ENOUGH, Counts, Share
from practice.attempts.facts import read_fact
from practice.attempts.reading import Scope, counts_of
from practice.attempts.tallying import recorded
from practice.models import Attempt, Drill, Run
from practice.models.tallies import FollowUp
from practice.reports.findings import BARS, NEVER_RIGHT, Finding, Habit
from practice.set_work.grades import Grade, columns_for

# How long after a drill its pupils are watched.
WATCHED = timedelta(weeks=6)


class Change(StrEnum):
    UNFINISHED = "unfinished"
    TOO_EARLY = "too_early"
    BETTER = "better"
    NOT_YET = "not_yet"


@dataclass(frozen=True)
class Result:
    # With the evidence from before the drill.
    finding: Finding
    grade: Grade
    in_drill: Share
    # In other work, since a drill that demands ÷ or offers no hints proves nothing by itself.
    since: Share

    @property
    def stages(self) -> list[Share]:
        """An operation is shown by its use, as in every other report."""
        stages = [self.finding.evidence, self.in_drill, self.since]
        return [each.rest for each in stages] if self.finding.habit is Habit.AVOIDS else stages

    @property
    def change(self) -> Change:
        if not self.grade.finished:
            return Change.UNFINISHED
        return change_of(self.finding, self.since)


def change_of(finding: Finding, since: Share) -> Change:
    if finding.habit is Habit.AWAY:
        return Change.BETTER
    if since.whole < (NEVER_RIGHT.rolls if finding.facts else ENOUGH):
        return Change.TOO_EARLY
    before = finding.evidence
    halved = 2 * since.part * before.whole <= before.part * since.whole
    below_bar = 100 * since.part < BARS[finding.habit].percent * since.whole
    return Change.BETTER if halved and below_bar else Change.NOT_YET


def results_of(drill: Drill) -> list[Result]:
    """A pupil who has left is watched no further."""
    findings = {
        one.pupil_id: _finding(one) for one in drill.follow_ups.filter(habit__in=list(Habit))
    }
    pupils = [pupil for pupil in roll_of(drill.classroom) if pupil.pk in findings]
    [column] = columns_for(pupils, [drill.assignment])
    in_drill = counts_of(pupils, Scope(drill=drill))
    later = Q(pk__in=[])
    for grade in column.grades:
        if end := grade.run and grade.run.finished_at:
            later |= Q(pupil=grade.pupil, created_at__gt=end, created_at__lt=end + WATCHED)
    later &= not_after_leaving(pupils, "created_at")
    since: defaultdict[int, Counts] = defaultdict(Counts)
    for attempt in recorded(Attempt.objects.filter(later).exclude(puzzle__run__drill=drill)):
        since[attempt.pupil].add_try(attempt.tries)
    return [
        Result(
            finding=findings[pupil.pk],
            grade=grade,
            in_drill=findings[pupil.pk].measured_in(in_drill[pupil]),
            since=findings[pupil.pk].measured_in(since[pupil.pk]),
        )
        for pupil, grade in zip(pupils, column.grades, strict=True)
    ]


def _finding(follow_up: FollowUp) -> Finding:
    return Finding(
        habit=Habit(follow_up.habit),
        evidence=Share(follow_up.part, follow_up.whole),
        operation=Operation(follow_up.operation) if follow_up.operation else None,
        facts=tuple(map(read_fact, follow_up.facts)),
        mistake=Mistake(follow_up.mistake) if follow_up.mistake else None,
    )


@dataclass(frozen=True)
class UnderWay:
    drill: Drill
    names: list[str]
    finished: int
    # Only a habit can be measured again.
    for_habit: bool


def under_way(classroom: Classroom) -> list[UnderWay]:
    """The drills that were lately set for findings, newest first."""
    finished = Run.objects.filter(
        drill=OuterRef("drill"), pupil=OuterRef("pupil"), graded=True, finished_at__isnull=False
    )
    follow_ups = (
        FollowUp.objects.filter(pupil__erased=False, drill__classroom=classroom)
        .filter(drill__assignment__withdrawn=False, drill__created_at__gt=timezone.now() - WATCHED)
        .select_related("drill", "pupil")
        .defer("drill__pool", "drill__parts")
        .annotate(finished=Exists(finished))
    )
    by_drill: defaultdict[Drill, list[tuple[str, bool]]] = defaultdict(list)
    for_habit = {}
    for follow_up in follow_ups.order_by("-drill__created_at", "id"):
        by_drill[follow_up.drill].append((follow_up.pupil.name, follow_up.finished))
        for_habit[follow_up.drill] = follow_up.habit in list(Habit)
    return [
        UnderWay(drill, [name for name, _ in pupils], sum(d for _, d in pupils), for_habit[drill])
        for drill, pupils in by_drill.items()
    ]
