"""How each pupil stands with each assignment. One assignment is one column, whatever its levels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, F, Q, prefetch_related_objects
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.models import Pupil
from games.models import Seat, Table
from practice.assignments.recipients import levels_of
from practice.attempts import grading
from practice.attempts.reading import midnight
from practice.course.missions import MISSIONS
from practice.course.progress import routes_of
from practice.homework.counting import Standing, worked_in
from practice.homework.weeks import graded_weeks
from practice.models import Run
from practice.models.assignments import Assignment, Level
from practice.models.checks import Check, CheckQuestion
from practice.models.course import CoursePlan
from practice.models.play import GameResult
from practice.play.results import settles
from practice.set_work.naming import title_of

Kind = Assignment.Kind


@dataclass
class Grade:
    pupil: Pupil
    assignment: Assignment
    # None if it was not set for this pupil.
    level: Level | None
    today: date
    begun: bool = False
    finished_at: datetime | None = None
    percent: int | None = None
    # Of a drill, and of a game.
    run: Run | None = None
    result: GameResult | None = None

    @property
    def assigned(self) -> bool:
        return self.level is not None

    @property
    def finished(self) -> bool:
        return self.finished_at is not None

    @property
    def playing(self) -> bool:
        return self.assignment.kind == Kind.GAME and self.begun and not self.finished

    @property
    def late(self) -> bool:
        work = self.assignment
        if not (self.assigned and work.due_on) or work.kind == Kind.MINUTES:
            return False
        if self.pupil.joined_after(work.due_on, work.classroom_id):
            return False
        if self.finished_at:
            return timezone.localdate(self.finished_at) > work.due_on
        return self.today > work.due_on and not work.withdrawn

    @property
    def done_word(self) -> str:
        """For finished work that has no percentage."""
        words: dict[str, str] = {Kind.GAME: _("Played"), Kind.MISSION: _("Mastered")}
        return words.get(self.assignment.kind) or _("Finished")

    @property
    def in_a_file(self) -> int | str | None:
        if self.finished and self.percent is None and self.assignment.kind != Kind.GAME:
            return self.done_word
        return self.percent

    def is_in_time(self, at: datetime) -> bool:
        return timezone.localdate(at) <= (self.assignment.closes_on or date.max)


@dataclass(frozen=True)
class Column:
    task: Assignment
    grades: list[Grade]

    @property
    def title(self) -> str:
        return title_of(self.task)

    @property
    def url(self) -> str:
        return page_of(self.task)

    @property
    def assigned(self) -> int:
        return sum(grade.assigned or grade.finished for grade in self.grades)

    @property
    def finished(self) -> int:
        return sum(grade.finished for grade in self.grades)

    @property
    def mean(self) -> int | None:
        percents = [grade.percent for grade in self.grades if grade.percent is not None]
        return round(sum(percents) / len(percents)) if percents else None


def page_of(assignment: Assignment) -> str:
    """Drills and games keep the addresses that they have always had."""
    routes: dict[str, str] = {Kind.DRILL: "practice:drill", Kind.GAME: "practice:set_game"}
    return reverse(routes.get(assignment.kind, "practice:assignment"), args=[assignment.uid])


def columns_for(pupils: Sequence[Pupil], assignments: Sequence[Assignment]) -> list[Column]:
    """In the order given, with the same queries for any number of pupils."""
    prefetch_related_objects([each for each in assignments if not each.title], "levels")
    today, levels = timezone.localdate(), levels_of(pupils, assignments)
    columns = [
        Column(work, [Grade(p, work, levels.get((work.pk, p.pk)), today) for p in pupils])
        for work in assignments
    ]
    for kind, fill_in in _FILL_IN.items():
        if work := [each for each in assignments if each.kind == kind]:
            grades = [g for column in columns if column.task.kind == kind for g in column.grades]
            fill_in(grades, pupils, work)
    return columns


def _drills(grades: list[Grade], pupils: Sequence[Pupil], work: list[Assignment]) -> None:
    runs = Run.objects.filter(graded=True, drill__assignment__in=work, pupil__in=pupils)
    found = {
        (vars(run)["work"], run.pupil_id): run for run in runs.annotate(work=F("drill__assignment"))
    }
    for grade in grades:
        if run := found.get((grade.assignment.pk, grade.pupil.pk)):
            grade.run, grade.begun, grade.finished_at = run, True, run.finished_at
            grade.percent = grading.percent(run) if run.finished_at else None


def _games(grades: list[Grade], pupils: Sequence[Pupil], work: list[Assignment]) -> None:
    """Of the rolls that could be cracked. Winning does not count, as it is mostly luck."""
    results = GameResult.objects.filter(set_game__in=work, pupil__in=pupils)
    found = {(result.set_game_id, result.pupil_id): result for result in results}
    playing = Seat.objects.filter(pupil__in=pupils, left=False, table__status=Table.Status.PLAYING)
    seats = list(playing.select_related("table").defer("table__snapshot"))
    for grade in grades:
        if result := found.get((grade.assignment.pk, grade.pupil.pk)):
            grade.result, grade.begun, grade.finished_at = result, True, result.finished_at
            if result.chances:
                grade.percent = round(100 * result.cracked / result.chances)
        elif level := grade.level:
            grade.begun = any(
                seat.pupil_id == grade.pupil.pk
                and seat.table.classroom_id == grade.assignment.classroom_id
                and settles(seat.table, level)
                for seat in seats
            )


def _with_levels(grades: list[Grade]) -> Iterator[tuple[Grade, Level]]:
    return ((grade, grade.level) for grade in grades if grade.level)


def _missions(grades: list[Grade], pupils: Sequence[Pupil], work: list[Assignment]) -> None:
    """A mission that was mastered before it was set need not be done again."""
    own = [(g, level) for g, level in _with_levels(grades) if level.subject in MISSIONS]
    only = Q(mission__in={level.subject for _grade, level in own})
    found = routes_of(pupils, CoursePlan(), only, [(g.pupil.pk, level) for g, level in own])
    routes = dict(zip(pupils, found, strict=True))
    for grade, level in own:
        stop = routes[grade.pupil][MISSIONS[level.subject].number - 1]
        if stop.mastered_at and grade.is_in_time(stop.mastered_at):
            grade.finished_at = stop.mastered_at
        grade.begun = bool(grade.finished or stop.begun or stop.last)


def _checks(grades: list[Grade], pupils: Sequence[Pupil], work: list[Assignment]) -> None:
    """The first that was finished after it opened. The course's check has levels, and no grade."""
    since = Q(finished_at=None) | Q(finished_at__gte=min(each.opens_at for each in work))
    outcome = CheckQuestion.Outcome
    counted = (outcome.RIGHT, outcome.WRONG, outcome.PASSED)
    checks = Check.objects.filter(since, pupil__in=pupils, set_aside=False, mission="").annotate(
        right=Count("questions", filter=Q(questions__outcome=outcome.RIGHT)),
        asked=Count("questions", filter=Q(questions__outcome__in=counted)),
    )
    taken: dict[tuple[int, str], list[Check]] = {}
    for each in checks.order_by("pk"):
        taken.setdefault((each.pupil_id, each.kind), []).append(each)
    for grade, level in _with_levels(grades):
        for check in taken.get((grade.pupil.pk, level.subject), ()):
            too_early = (check.finished_at or timezone.now()) < grade.assignment.opens_at
            if not too_early and grade.is_in_time(check.started_at):
                grade.begun, grade.finished_at = True, check.finished_at
                right, asked = vars(check)["right"], vars(check)["asked"]
                if check.finished_at and check.kind == Check.Kind.TABLES and asked:
                    grade.percent = round(100 * right / asked)
                break


def _minutes(grades: list[Grade], pupils: Sequence[Pupil], work: list[Assignment]) -> None:
    """Of the days that were wanted. It is finished once its last week is met, and all others."""
    today = timezone.localdate()
    weeks = {goal: graded_weeks(goal, today) for goal in work}
    worked = worked_in(pupils, [week for own in weeks.values() for week in own])
    for grade, level in _with_levels(grades):
        own = [
            Standing(grade.pupil, level, week, worked, today) for week in weeks[grade.assignment]
        ]
        grade.begun = any(one.is_begun for one in own)
        if settled := [one for one in own if one.is_met or one.is_whole]:
            reached, wanted = (sum(s.reached for s in settled), sum(s.wanted for s in settled))
            grade.percent = (200 * reached + wanted) // (2 * wanted)
            goal = grade.assignment
            if reached == wanted and settled[-1].week.last == (goal.due_on or goal.closes_on):
                grade.finished_at = midnight(settled[-1].days_reached[settled[-1].wanted - 1])


_FILL_IN: dict[str, Callable[[list[Grade], Sequence[Pupil], list[Assignment]], None]] = {
    Kind.DRILL: _drills,
    Kind.GAME: _games,
    Kind.MISSION: _missions,
    Kind.CHECK: _checks,
    Kind.MINUTES: _minutes,
}
