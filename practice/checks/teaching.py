"""A teacher opens a check, closes it, or sets one aside."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from classrooms.changes import Topic, announce
from classrooms.models import Classroom, Pupil
from practice.assignments.changing import change_recipients, withdraw
from practice.assignments.recipients import Audience, levels_of
from practice.assignments.setting import set_work
from practice.assignments.tasks import CheckTask
from practice.assignments.to_do import checks_waiting
from practice.checks.formats import FORMATS
from practice.models.assignments import Assignment
from practice.models.checks import Check


@transaction.atomic
def open_check(*, pupils: Sequence[Pupil], kind: str, by_cover: bool = False) -> None:
    """Sets it at once, for those of these classmates who do not have it waiting."""
    if not pupils:
        return
    classroom = Classroom.objects.select_for_update().get(pk=pupils[0].classroom_id)
    waiting = {pupil for pupil, level in checks_waiting(pupils) if level.subject == kind}
    if others := [pupil for pupil in pupils if pupil.pk not in waiting]:
        audience = Audience(pupils=others if len(others) < classroom.pupils.count() else ())
        set_work(classroom=classroom, task=CheckTask(kind), audience=audience, by_cover=by_cover)


@transaction.atomic
def close_check(*, pupils: Sequence[Pupil], kind: str) -> None:
    """Those who have begun may still finish, and those who have finished stay on record."""
    excused: defaultdict[Assignment, set[int]] = defaultdict(set)
    for pupil, level in checks_waiting(pupils):
        if level.subject == kind:
            excused[level.assignment].add(pupil)
    for assignment, keys in excused.items():
        members = list(assignment.classroom.pupils.all())
        have_it = levels_of(members, [assignment])
        if rest := [p for p in members if (assignment.pk, p.pk) in have_it and p.pk not in keys]:
            change_recipients(assignment=assignment, audience=Audience(pupils=rest))
        else:
            withdraw(assignment=assignment)


@transaction.atomic
def set_aside(*, check: Check, again: bool) -> None:
    """It no longer counts for missions mastered or facts known."""
    for latest in Check.objects.select_for_update().filter(pk=check.pk, set_aside=False):
        # Setting it aside reopens the work that it settled, but must not close a newer check.
        was_waiting = any(each.subject == check.kind for _, each in checks_waiting([check.pupil]))
        latest.set_aside = True
        latest.save(update_fields=["set_aside"])
        FORMATS[latest.kind].take_back(latest)
        if again and not check.mission:
            open_check(pupils=[check.pupil], kind=check.kind)
        elif not (latest.finished_at and was_waiting):
            close_check(pupils=[check.pupil], kind=check.kind)
        announce(Topic.LESSON.of(check.pupil.classroom_id))
