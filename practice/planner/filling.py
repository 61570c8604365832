"""Fills in a ready-made term, and takes it back."""

from collections.abc import Iterator
from datetime import date

from django.db import transaction
from django.utils import timezone, translation

from classrooms.changes import Topic, announce
from classrooms.models import Classroom
from classrooms.stays import roll_of
from practice.assignments.changing import withdraw
from practice.assignments.holidays import DAY, WEEK, days_off
from practice.assignments.setting import Dates, set_work
from practice.assignments.tasks import CheckTask, DrillTask, GameTask, MissionTask, Task
from practice.drills.presets import OWN_FACTS
from practice.exercises.mixes import kept_pools
from practice.models.assignments import Assignment, State
from practice.models.planner import Term
from practice.planner.moving import lock
from practice.set_work.grades import columns_for
from practice.terms.ready_made import Week, term_for

# After it is due. A child who was ill does not come back to a term's pile.
STAYS_OPEN = 2 * WEEK


def current_term(classroom: Classroom) -> Term | None:
    """The one that is under way or still to come."""
    today = timezone.localdate()
    return classroom.terms.filter(
        assignments__due_on__gte=today, assignments__withdrawn=False
    ).last()


def fill_term(*, classroom: Classroom, year_level: int, monday: date) -> Term | None:
    """None if the class has a term already."""
    if current_term(classroom):
        return None
    # The solver works before the lock is taken.
    with translation.override(classroom.language):
        weeks = [list(_tasks(week)) for week in term_for(year_level)]
    with transaction.atomic():
        lock(classroom)
        if current_term(classroom):
            return None
        Classroom.objects.filter(pk=classroom.pk, year_level=None).update(year_level=year_level)
        term, off = classroom.terms.create(starts_on=monday), days_off(classroom.pk)
        keys = []
        for tasks, first in zip(weeks, off.school_weeks(monday), strict=False):
            friday = first + 4 * DAY
            dates = Dates(first, friday, friday + STAYS_OPEN).past(off)
            keys += [set_work(classroom=classroom, task=task, dates=dates).pk for task in tasks]
        Assignment.objects.filter(pk__in=keys).update(term=term)
    return term


def _tasks(week: Week) -> Iterator[Task]:
    if week.check:
        yield CheckTask(week.check)
    if week.mission:
        yield MissionTask(week.mission.key)
    if preset := week.drill:
        pool = [[each.to_json() for each in part.questions] for part in kept_pools(preset.mix)]
        yield DrillTask(str(preset.title), preset.mix, own_facts=preset is OWN_FACTS, pool=pool)
    if week.game:
        yield GameTask(week.game)


@transaction.atomic
def take_back(*, term: Term) -> None:
    """What pupils never met goes without a trace. The rest leaves their pages, with its grades."""
    lock(term.classroom)
    now, today = timezone.now(), timezone.localdate()
    work = list(term.assignments.select_related("classroom").order_by("pk").select_for_update())
    # Deleting a drill would take the run of a pupil who starts it at this very moment.
    new = [each for each in work if each.opens_on == today and each.kind != Assignment.Kind.DRILL]
    columns = columns_for(roll_of(term.classroom), new)
    untouched = [c.task for c in columns if not any(grade.begun for grade in c.grades)]
    gone = [each for each in work if each.opens_at > now or each in untouched]
    for each in work:
        if each not in gone and each.state is State.OPEN:
            withdraw(assignment=each)
    Assignment.objects.filter(pk__in=[each.pk for each in gone]).delete()
    Term.objects.filter(pk=term.pk).delete()
    announce(Topic.CLASS.of(term.classroom_id))
