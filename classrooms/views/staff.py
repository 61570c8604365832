"""The administrator's pages."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from classrooms import school_year, teachers
from classrooms.access import TeacherRequest, for_administrators
from classrooms.cards import site_address
from classrooms.class_forms import NewYearForm
from classrooms.forms import DutiesForm, SchoolForm
from classrooms.languages import speak_to_teacher
from classrooms.models import Classroom, School, Teacher


def _link(request: TeacherRequest, token: str) -> dict[str, object]:
    address = site_address(request)
    return {"link": address.url + reverse("classrooms:accept", args=[token]), "address": address}


@for_administrators
def staff(request: TeacherRequest) -> HttpResponse:
    context: dict[str, object] = {}
    if "withdraw" in request.POST:
        teachers.withdraw_invitations()
        return redirect("classrooms:staff")
    if request.method == "POST":
        context = _link(request, teachers.invite())
    context |= {
        "teachers": Teacher.objects.order_by("-is_active", "username").prefetch_related(
            "classrooms"
        ),
        "unused": teachers.unused_invitations().count(),
        "orphans": Classroom.objects.exclude(teachers__is_active=True),
    }
    return render(request, "classrooms/staff.html", context)


@for_administrators
def staff_member(request: TeacherRequest, teacher_id: UUID) -> HttpResponse:
    member, resetting = get_object_or_404(Teacher, uid=teacher_id), "reset" in request.POST
    initial = {
        "is_active": member.is_active,
        "is_admin": member.is_admin,
        "classrooms": list(member.classrooms.all()),
    }
    form = DutiesForm(request.POST if "save" in request.POST else None, initial=initial)
    if form.is_valid():
        try:
            teachers.change_duties(teacher=member, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(
                "classrooms:classes" if member == request.teacher else "classrooms:staff"
            )
        except ValidationError as error:
            form.add_error(None, error)
    context: dict[str, object] = {"member": member, "form": form}
    if resetting and member.is_active:
        context |= _link(request, teachers.offer_reset(teacher=member))
    return render(request, "classrooms/staff_member.html", context)


@for_administrators
def school(request: TeacherRequest) -> HttpResponse:
    current = School.current()
    initial = {key: getattr(current, key) for key in SchoolForm.base_fields}
    form = SchoolForm(request.POST or None, initial=initial)
    if form.is_valid():
        school_year.change_school(**form.cleaned_data)
        speak_to_teacher(request, request.teacher)
        messages.success(request, _("Saved."))
        return redirect("classrooms:school")
    return render(request, "classrooms/school.html", {"form": form})


@for_administrators
def new_year(request: TeacherRequest) -> HttpResponse:
    form = NewYearForm(request.POST or None)
    if form.is_valid():
        school_year.start_year(going_up=form.chosen("up"), leaving=list(form.chosen("leaves")))
        messages.success(request, _("The new school year has begun."))
        return redirect("classrooms:school")
    return render(request, "classrooms/new_year.html", {"form": form})
