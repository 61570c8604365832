"""A class's findings, each with the pupils it concerns, and the drill that one click sets."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import chain, product, zip_longest
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from classrooms.models import Classroom, Pupil
from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from games.working_out.mistakes import Mistake
from practice.attempts.counting import NOTHING, Counts, Share
from practice.attempts.reading import Activity, Scope
from practice.models import Drill
from practice.models.tallies import FollowUp
from practice.reports.findings import Finding, Habit, away, findings_in
from practice.reports.remedies import Aim, set_remedy

# For this long after its drill was set, a finding is not brought up again.
IN_HAND = timedelta(days=14)
AIMS = {
    Habit.AVOIDS: Aim.OPERATION,
    Habit.FACTS: Aim.FACTS,
    Habit.SLIPS: Aim.SLIPS,
    Habit.BRACKETS: Aim.BRACKETS,
    Habit.HINTS: Aim.NO_HINTS,
    Habit.GIVES_UP: Aim.DECIDE,
    Habit.AWAY: Aim.RESTART,
}


@dataclass(frozen=True)
class Case:
    pupil: Pupil
    finding: Finding
    facts: list[tuple[Fact, Share]] = field(default_factory=list)
    last_worked: date | None = None
    # What the card shows. For an operation, that is its figure in the table of operations.
    figure: Share = NOTHING


@dataclass(frozen=True)
class Advice:
    habit: Habit
    operation: Operation | None
    mistake: Mistake | None
    cases: list[Case]

    @property
    def key(self) -> str:
        subject = self.operation or self.mistake
        return f"{self.habit}-{subject.name.lower()}" if subject else self.habit


def cases_in(counts: Mapping[Pupil, Counts]) -> Iterator[Case]:
    for pupil, own in counts.items():
        for finding in findings_in(own):
            facts = [(fact, own.wrong(fact)) for fact in finding.facts]
            sign = finding.operation
            figure = own.share("taken" + sign, "invited" + sign) if sign else finding.evidence
            yield Case(pupil, finding, facts, figure=figure)


def advice_for(counts: Mapping[Pupil, Counts], activity: Activity, scope: Scope) -> list[Advice]:
    cases = list(cases_in(counts))
    today = timezone.localdate()
    if scope.last is None or scope.last >= today:
        cases += [
            Case(pupil, Finding(Habit.AWAY), last_worked=activity.last_worked[pupil])
            for pupil in away(activity.last_worked, began=activity.began, today=today)
        ]
    return grouped(_not_in_hand(cases, list(counts)))


def grouped(cases: Sequence[Case]) -> list[Advice]:
    operations: list[Operation | None] = [*reversed(Operation), None]
    mistakes: list[Mistake | None] = [*Mistake, None]
    subjects = product(Habit, operations, mistakes)
    return [
        Advice(*subject, fitting)
        for subject in subjects
        if (fitting := [case for case in cases if _subject(case) == subject])
    ]


def _subject(case: Case) -> tuple[Habit, Operation | None, Mistake | None]:
    return case.finding.habit, case.finding.operation, case.finding.mistake


def in_hand(pupils: Sequence[Pupil]) -> QuerySet[FollowUp]:
    return FollowUp.objects.filter(
        pupil__in=pupils,
        drill__assignment__withdrawn=False,
        drill__created_at__gt=timezone.now() - IN_HAND,
    ).filter(drill__classroom=F("pupil__classroom"))


def _not_in_hand(cases: Sequence[Case], pupils: Sequence[Pupil]) -> list[Case]:
    resting = {
        (pupil, habit, subject)
        for pupil, habit, sign, mistake, facts in in_hand(pupils).values_list(
            "pupil", "habit", "operation", "mistake", "facts"
        )
        for subject in facts or [sign or mistake]
    }
    return [
        case
        for case in cases
        if any(
            (case.pupil.pk, case.finding.habit, str(subject)) not in resting
            for subject in case.finding.facts
            or [case.finding.operation or case.finding.mistake or ""]
        )
    ]


@transaction.atomic
def follow_advice(
    *,
    classroom: Classroom,
    advice: Advice,
    shown: Collection[str],
    occasion: UUID,
    now: datetime | None = None,
) -> Drill | None:
    """For those of its pupils whose ids the teacher was `shown`. One occasion sets one drill."""
    cases = [case for case in advice.cases if str(case.pupil.uid) in shown]
    if not cases:
        return None
    # Each pupil's worst fact first.
    facts = chain.from_iterable(zip_longest(*(case.finding.facts for case in cases)))
    drill = set_remedy(
        classroom=classroom,
        pupils=[case.pupil for case in cases],
        aim=AIMS[advice.habit],
        operation=advice.operation,
        mistake=advice.mistake,
        facts=list(dict.fromkeys(filter(None, facts))),
        uid=uuid5(occasion, advice.key),
        now=now,
    )
    follow_ups = [
        FollowUp(
            drill=drill,
            pupil=case.pupil,
            habit=advice.habit,
            operation=advice.operation or "",
            mistake=advice.mistake or "",
            facts=list(map(str, case.finding.facts)),
            part=case.finding.evidence.part,
            whole=case.finding.evidence.whole,
        )
        for case in cases
    ]
    FollowUp.objects.bulk_create(follow_ups, ignore_conflicts=True)
    return drill
