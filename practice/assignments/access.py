"""Loads an assignment for the teachers of its class, and tells a pupil why they cannot start it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from classrooms import languages
from classrooms.access import classrooms_of
from classrooms.models import Pupil, Teacher
from classrooms.sharing import cover_of
from practice.models.assignments import Assignment


def own_assignment(teacher: Teacher, **which: UUID | str) -> Assignment:
    work = Assignment.objects.filter(classroom__in=classrooms_of(teacher))
    assignment = get_object_or_404(work.select_related("classroom"), **which)
    languages.use_signs_of(assignment.classroom)
    return assignment


def may_change(teacher: Teacher, assignment: Assignment) -> bool:
    return assignment.by_cover or not cover_of(teacher, assignment.classroom)


def not_open(request: HttpRequest, pupil: Pupil, **which: UUID) -> HttpResponse:
    """It names neither the work nor whom it is for."""
    assignment = get_object_or_404(pupil.classroom.assignments, **which)
    context = {"pupil": pupil, "state": assignment.state, "opens_on": assignment.opens_on}
    return render(request, "practice/set_work/not_open.html", context, status=404)


def tell_cover(request: HttpRequest) -> None:
    messages.error(request, _("Only the class’s own teachers can change its plan."))
