"""One pupil's day, read from the database. Each read is bounded, and made only if it is needed."""

from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from classrooms.models import Pupil
from classrooms.prepared import prepared
from games.arithmetic.calculation import Operations, read_operations
from practice.checks.due import Due, check_due
from practice.course.plans import plan_of
from practice.course.progress import Stop, routes_of
from practice.models import Drill, Run
from practice.models.checks import Check, CheckQuestion
from practice.models.course import CoursePlan, MissionCredit
from practice.models.drills import REVIEW, drills_for, drills_since, year_began
from practice.models.play import GameResult, SetGame, games_to_do
from practice.today import planner
from practice.today.planner import Day, Finished, Piece
from practice.today.reviews import due_again

# The seconds that a right answer adds to the day.
_IN_CHECK = {Check.Kind.COURSE.value: planner.IN_CHECK, Check.Kind.TABLES.value: 10}
_OTHER_ANSWER = 40
# The seconds that the bar keeps free for each pressing piece.
_A_PIECE = 4 * 60


class Agenda:
    def __init__(self, pupil: Pupil, now: datetime | None = None) -> None:
        self.pupil, self.now = pupil, now or timezone.now()
        self.date = timezone.localdate(self.now)

    @cached_property
    def day(self) -> Day:
        midnight = timezone.make_aware(datetime.combine(self.date, time.min))
        found = [(run.finished_at, _finished(run)) for run in _runs_since(self.pupil.pk, midnight)]
        for at, kind, right in _checks_since(self.pupil.pk, midnight):
            found.append((at, Finished(Piece.CHECK, right * _IN_CHECK.get(kind, _OTHER_ANSWER))))
        for at, set_game, cracked in _games_since(self.pupil.pk, midnight):
            # A game of the pupil's own choice is play.
            if set_game or any(stop.mission.is_game for stop in self.set_missions):
                found.append((at, Finished(Piece.GAME, cracked * _OTHER_ANSWER)))
        return Day([one for _, one in sorted(found)])

    @cached_property
    def is_done(self) -> bool:
        return self.day.is_full and not planner.pressing_piece(self)

    @property
    def progress(self) -> int:
        """In hundredths. The bar is full only when the day is done."""
        if self.is_done:
            return 100
        seconds = self.day.seconds
        if seconds and self.pressing:
            return 100 * seconds // max(planner.DAY, seconds + self.pressing * _A_PIECE)
        return min(100 * seconds // planner.DAY, 90)

    @cached_property
    def pressing(self) -> int:
        """How many pieces the day cannot end without."""
        set_work: list[Drill | SetGame] = [*self.drills, *self.games]
        others = (Piece.CHECK, Piece.MISSION)
        return sum(map(self._is_wanted_now, set_work)) + sum(map(self.is_pressing, others))

    def has(self, piece: Piece) -> bool:
        match piece:
            case Piece.DRILL:
                return not all(map(self._was_due_before_joining, self.drills))
            case Piece.GAME:
                return not all(map(self._was_due_before_joining, self.games))
            case Piece.REVIEW:
                return bool(self.due)
        return bool(getattr(self, piece))

    def is_pressing(self, piece: Piece) -> bool:
        match piece:
            case Piece.CHECK:
                return bool(self.check and self.check.opened)
            case Piece.DRILL:
                return any(map(self._is_wanted_now, self.drills))
            case Piece.GAME:
                return any(map(self._is_wanted_now, self.games))
        if not (self.set_missions and self.mission):
            return False
        if self.mission.mission.is_game:
            return not self.day.has_had(Piece.GAME)
        wanted = {self.mission.mission.key} | {
            s.mission.key for s in self.route if s.door == CoursePlan.Door.ASSIGNED or s.overruled
        }
        return wanted.isdisjoint(go.mission for go in self.day.goes)

    def _is_wanted_now(self, work: Drill | SetGame) -> bool:
        soon = (work.due_on or self.date) <= self.date + timedelta(days=1)
        return soon and not self._was_due_before_joining(work)

    def _was_due_before_joining(self, work: Drill | SetGame) -> bool:
        return bool(work.due_on and self.pupil.joined_after(work.due_on, work.classroom_id))

    @cached_property
    def check(self) -> Due | None:
        return check_due(self.pupil, self.now)

    @cached_property
    def drills(self) -> list[Drill]:
        """Each has `done`, which is None until it is begun."""
        pupil = self.pupil
        found = _drills_to_do(pupil.pk, pupil.classroom_id, year_began(pupil))
        return sorted(
            found,
            key=lambda d: (
                self._was_due_before_joining(d),
                not self._is_wanted_now(d),
                vars(d)["done"] is None,
                d.due_on or date.max,
                d.pk,
            ),
        )

    @cached_property
    def games(self) -> list[SetGame]:
        return sorted(
            games_to_do(self.pupil),
            key=lambda game: (self._was_due_before_joining(game), not self._is_wanted_now(game)),
        )

    @cached_property
    def plan(self) -> CoursePlan:
        return plan_of(self.pupil.classroom)

    @cached_property
    def route(self) -> list[Stop]:
        return routes_of([self.pupil], self.plan)[0]

    @cached_property
    def set_missions(self) -> list[Stop]:
        """Most pupils have none, and are spared the reading of their route."""
        if CoursePlan.Door.ASSIGNED in self.plan.doors.values() or _withheld(self.pupil.pk):
            return [stop for stop in self.route if stop.assigned and stop.open]
        return []

    @cached_property
    def mission(self) -> Stop | None:
        return planner.mission_for_today(self.route, self.now, more=self.day.is_full)

    @cached_property
    def begun(self) -> Run | None:
        """What the pupil was last working at, unless it has been withdrawn or locked since."""
        run = self.pupil.runs.order_by("pk").last()
        if run is None or run.finished_at:
            return None
        if run.mission:
            return run if any(stop.begun == run and stop.open for stop in self.route) else None
        if run.drill_id and not drills_for(self.pupil).filter(pk=run.drill_id).exists():
            return None
        return run

    @cached_property
    def operations(self) -> Operations:
        allowed = read_operations(self.plan.operations)
        return planner.operations_met(self.route) & allowed or allowed

    @cached_property
    def due(self) -> list[str]:
        return due_again(
            pupil=self.pupil, route=self.route, operations=self.operations, now=self.now
        )


def _finished(run: Run) -> Finished:
    if run.mission:
        return Finished(Piece.MISSION, run.counted, run.mission, run.mastered)
    other = Piece.DRILL if run.graded else Piece.CODES
    return Finished(Piece.REVIEW if run.preset == REVIEW else other, run.counted)


@prepared
def _runs_since(pupil: int, midnight: datetime) -> QuerySet[Run]:
    return Run.objects.filter(pupil=pupil, finished_at__gte=midnight)


@prepared
def _checks_since(pupil: int, midnight: datetime) -> QuerySet[Check, tuple[Any, ...]]:
    checks = Check.objects.filter(pupil=pupil, finished_at__gte=midnight, set_aside=False)
    right = Count("questions", filter=Q(questions__outcome=CheckQuestion.Outcome.RIGHT))
    return checks.annotate(right=right).values_list("finished_at", "kind", "right")


@prepared
def _games_since(pupil: int, midnight: datetime) -> QuerySet[GameResult, tuple[Any, ...]]:
    results = GameResult.objects.filter(pupil=pupil, finished_at__gte=midnight)
    return results.values_list("finished_at", "set_game", "cracked")


@prepared
def _drills_to_do(pupil: int, classroom: int, since: datetime) -> QuerySet[Drill]:
    own = Run.objects.filter(drill=OuterRef("pk"), pupil=pupil, graded=True)
    drills = drills_since(pupil, classroom, since).filter(~Exists(own.exclude(finished_at=None)))
    return drills.annotate(done=Subquery(own.values("done")))


@prepared
def _withheld(pupil: int) -> QuerySet[MissionCredit, tuple[str]]:
    credits = MissionCredit.objects.filter(pupil=pupil, how=MissionCredit.How.WITHHELD)
    return credits.values_list("mission")[:1]
