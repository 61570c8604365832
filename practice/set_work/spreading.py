"""Repeats and copies work as a form asks, and says what came of it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from classrooms.models import Classroom, Teacher
from classrooms.school_year import by_name
from practice.assignments.setting import copy_work, repeat_weekly, with_later_weeks
from practice.models.assignments import Assignment
from practice.set_work.forms import SpreadForm


def other_classes(teacher: Teacher, classroom: Classroom) -> list[Classroom]:
    return by_name(teacher.classrooms.filter(archived_at=None).exclude(pk=classroom.pk))


@transaction.atomic
def spread(request: HttpRequest, assignment: Assignment, form: SpreadForm) -> None:
    if weeks := form.cleaned_data["weeks"]:
        if repeats := repeat_weekly(assignment=assignment, weeks=weeks):
            day = date_format(repeats[-1].opens_on, "MONTH_DAY_FORMAT")
            messages.success(request, _("It repeats weekly, last on %(day)s.") % {"day": day})
        else:
            messages.warning(request, _("It is for nobody in this class, so it was not repeated."))
    for classroom in form.classes():
        first, *_later = [
            copy_work(assignment=w, to=classroom) for w in with_later_weeks(assignment)
        ]
        groups = ", ".join(group.name for group in first.groups.all())
        names = {"class": classroom.name, "who": groups or _("The whole class")}
        messages.success(request, _("Copied to %(class)s. Who does it: %(who)s.") % names)
