"""How each pupil stands with each assignment. One assignment is one column, whatever its levels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.db.models import Count, Min, Q, prefetch_related_objects
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.models import Pupil
from classrooms.stays import Presence, not_after_leaving, presences_of
from games.models import Seat, Table
from practice.assignments.recipients import levels_of
from practice.attempts import grading
from practice.attempts.reading import midnight
from practice.attempts.rounding import rounded
from practice.course.missions import MISSIONS
from practice.course.progress import routes_of
from practice.homework.counting import Standing, worked_in
from practice.homework.weeks import graded_weeks, stopped_on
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
    presence: Presence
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
        if not self.presence.outlasts(work.due_on, work.due_on):
            return False
        if self.finished_at:
            return timezone.localdate(self.finished_at) > work.due_on
        return work.due_on < min(self.today, stopped_on(work)) and not work.withdrawn

    @property
    def is_blank(self) -> bool:
        return not (self.assigned or self.begun)

    @property
    def look(self) -> tuple[object, ...]:
        """All that templates/practice/reports/_grade.html shows of it."""
        run, result = self.run, self.result
        state = self.assignment.kind, self.assigned, self.begun, self.finished, self.late
        progress = (run.done, run.length) if run and not self.finished else None
        return *state, self.percent, progress, result and (result.unaided, result.chances)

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
        """What a pupil does after it closed, in a later class or in a later year is not its."""
        work, began = self.assignment, self.assignment.classroom.year_began_at
        if began and (work.set_again_at or work.opens_at) < began <= at:
            return False
        closed = work.closes_on and timezone.localdate(at) > work.closes_on
        return not closed and at <= (self.presence.left_at or at)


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

    @cached_property
    def mean(self) -> int | None:
        percents = [grade.percent for grade in self.grades if grade.percent is not None]
        return rounded(sum(percents) / len(percents)) if percents else None


def page_of(assignment: Assignment) -> str:
    """Drills and games keep the addresses that they have always had."""
    routes: dict[str, str] = {Kind.DRILL: "practice:drill", Kind.GAME: "practice:set_game"}
    return reverse(routes.get(assignment.kind, "practice:assignment"), args=[assignment.uid])


def columns_for(pupils: Sequence[Pupil], assignments: Sequence[Assignment]) -> list[Column]:
    """In the order given, with the same queries for any number of pupils."""
    prefetch_related_objects([each for each in assignments if not each.title], "levels")
    prefetch_related_objects(list(assignments), "classroom")
    today, levels = timezone.localdate(), levels_of(pupils, assignments)
    there = presences_of(pupils, {work.classroom_id for work in assignments})

    def grade(work: Assignment, pupil: Pupil) -> Grade:
        presence = there[pupil.pk, work.classroom_id]
        had_left = presence.left_at and presence.left_at < work.opens_at
        level = None if had_left else levels.get((work.pk, pupil.pk))
        return Grade(pupil, work, level, today, presence)

    columns = [Column(work, [grade(work, pupil) for pupil in pupils]) for work in assignments]
    for kind, fill_in in _FILL_IN.items():
        if work := [each for each in assignments if each.kind == kind]:
            grades = [g for column in columns if column.task.kind == kind for g in column.grades]
            fill_in(grades, pupils, work)
    for column in columns:
        _spare_latecomers(column)
    return columns


def _spare_latecomers(column: Column) -> None:
    """Work that was over before a pupil came is not theirs, unless they take it up here."""
    work = column.task
    over = min(work.due_on or work.closes_on or date.max, stopped_on(work))
    for grade in column.grades:
        came = grade.presence.first_day
        is_own = grade.run or grade.result or grade.playing or not work.for_everyone
        done_since = grade.finished_at and timezone.localdate(grade.finished_at) >= came
        if came > over and not (is_own or done_since):
            grade.level, grade.begun, grade.finished_at, grade.percent = None, False, None, None


def _drills(grades: list[Grade], pupils: Sequence[Pupil], work: list[Assignment]) -> None:
    # Joined, or narrowed to many pupils, SQLite would read every run that they have made.
    levels = Level.objects.filter(assignment__in=work)
    work_of: dict[int | None, int] = dict(levels.values_list("drill", "assignment"))
    runs = Run.objects.filter(graded=True, drill__in=list(work_of))
    runs = runs.filter(pupil=pupils[0]) if len(pupils) == 1 else runs
    runs = runs.only("pupil", "drill", "mission", "length", "done", "points", "finished_at")
    found = {(work_of[run.drill_id], run.pupil_id): run for run in runs}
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
                grade.percent = rounded(100 * result.cracked / result.chances)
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
    goes = Run.objects.filter(only, pupil__in=pupils).values_list("pupil", "mission").order_by()
    first_go = {(pk, key): at for pk, key, at in goes.annotate(Min("started_at"))}
    only &= not_after_leaving(pupils, "finished_at")
    found = routes_of(pupils, CoursePlan(), only, [(g.pupil.pk, level) for g, level in own])
    routes = dict(zip(pupils, found, strict=True))
    for grade, level in own:
        stop = routes[grade.pupil][MISSIONS[level.subject].number - 1]
        if stop.mastered_at and grade.is_in_time(stop.mastered_at):
            grade.finished_at = stop.mastered_at
        began = first_go.get((grade.pupil.pk, level.subject))
        grade.begun = grade.finished or bool(began and grade.is_in_time(began))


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
                grade.begun, left = True, grade.presence.left_at
                if not (left and check.finished_at and check.finished_at > left):
                    grade.finished_at = check.finished_at
                right, asked = vars(check)["right"], vars(check)["asked"]
                if grade.finished and check.kind == Check.Kind.TABLES and asked:
                    grade.percent = rounded(100 * right / asked)
                break


def _minutes(grades: list[Grade], pupils: Sequence[Pupil], work: list[Assignment]) -> None:
    """Of the days that were wanted. It is finished once its last week is met, and all others."""
    today = timezone.localdate()
    weeks = graded_weeks(work, today)
    worked = worked_in(pupils, [week for own in weeks.values() for week in own])
    for grade, level in _with_levels(grades):
        own = [
            Standing(grade.pupil, level, week, worked, today, grade.presence)
            for week in weeks[grade.assignment]
        ]
        grade.begun = any(one.is_begun for one in own)
        if settled := [one for one in own if one.is_met or one.is_whole]:
            reached, wanted = (sum(s.reached for s in settled), sum(s.wanted for s in settled))
            grade.percent = rounded(100 * reached / wanted)
            goal = grade.assignment
            end = goal.due_on or goal.closes_on or date.max
            # Its last weeks may have been a holiday.
            is_over = settled[-1].week.last == end or end < min(today, stopped_on(goal))
            if reached == wanted and is_over:
                grade.finished_at = midnight(settled[-1].days_reached[settled[-1].wanted - 1])


_FILL_IN: dict[str, Callable[[list[Grade], Sequence[Pupil], list[Assignment]], None]] = {
    Kind.DRILL: _drills,
    Kind.GAME: _games,
    Kind.MISSION: _missions,
    Kind.CHECK: _checks,
    Kind.MINUTES: _minutes,
}
