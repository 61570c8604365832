"""The administrator's pages."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms import school_year, teachers
from classrooms.access import TeacherRequest, for_administrators
from classrooms.cards import site_address
from classrooms.class_forms import NewYearForm
from classrooms.forms import DutiesForm, SchoolForm
from classrooms.languages import speak_to_teacher
from classrooms.models import Classroom, School, Teacher
from classrooms.new_year import can_undo, start_year, undo_start, version
from classrooms.sharing import current_covers


def _show_once(request: TeacherRequest, token: str) -> HttpResponse:
    """On a page of its own, so that a reload makes no further link."""
    request.session[f"link for {request.path}"] = token
    return redirect(request.path)


def _link(request: TeacherRequest) -> dict[str, object]:
    if not (token := request.session.pop(f"link for {request.path}", None)):
        return {}
    address = site_address(request)
    return {"link": address.url + reverse("classrooms:accept", args=[token]), "address": address}


@for_administrators
def staff(request: TeacherRequest) -> HttpResponse:
    if "withdraw" in request.POST:
        teachers.withdraw_invitations()
        return redirect("classrooms:staff")
    if request.method == "POST":
        return _show_once(request, teachers.invite())
    covers = Prefetch("covers", current_covers().select_related("classroom"))
    everyone = Teacher.objects.prefetch_related("classrooms", covers)
    context = _link(request) | {
        "teachers": sorted(school_year.by_name(everyone), key=lambda one: not one.is_active),
        "unused": teachers.unused_invitations().count(),
        "orphans": school_year.by_name(Classroom.objects.exclude(teachers__is_active=True)),
    }
    return render(request, "classrooms/staff.html", context)


@for_administrators
def staff_member(request: TeacherRequest, teacher_id: UUID) -> HttpResponse:
    member = get_object_or_404(Teacher, uid=teacher_id)
    if "reset" in request.POST and member.is_active:
        return _show_once(request, teachers.offer_reset(teacher=member))
    initial = {
        "is_active": member.is_active,
        "is_admin": member.is_admin,
        "is_lead": member.is_lead,
        "classrooms": list(member.classrooms.all()),
    }
    form = DutiesForm(request.POST if "save" in request.POST else None, initial=initial)
    if form.is_valid():
        try:
            teachers.change_duties(teacher=member, **form.changes)
            messages.success(request, _("Saved."))
            return redirect(
                "classrooms:classes" if member == request.teacher else "classrooms:staff"
            )
        except ValidationError as error:
            form.add_error(None, error)
    open_link = member.reset_links.filter(expires_at__gt=timezone.now()).first()
    context = _link(request) | {"member": member, "form": form, "open_link": open_link}
    return render(request, "classrooms/staff_member.html", context)


@for_administrators
def school(request: TeacherRequest) -> HttpResponse:
    current = School.current()
    initial = {key: getattr(current, key) for key in SchoolForm.base_fields}
    form = SchoolForm(request.POST or None, initial=initial)
    if form.is_valid():
        school_year.change_school(**form.changes)
        speak_to_teacher(request, request.teacher)
        messages.success(request, _("Saved."))
        return redirect("classrooms:school")
    context = {"form": form, "school": current, "can_undo": can_undo(current)}
    return render(request, "classrooms/school.html", context | {"seen": version(current)})


@for_administrators
def new_year(request: TeacherRequest) -> HttpResponse:
    school = School.current()
    current = request.POST.get("seen", "") == version(school) and "undo" not in request.POST
    # The choices of an old page are not offered again.
    form = NewYearForm(request.POST or None if current else None, school=school)
    try:
        if "undo" in request.POST:
            undo_start(seen=request.POST.get("seen", ""))
            messages.success(request, _("The classes are as they were before."))
            return redirect("classrooms:new_year")
        if request.POST and not current:
            messages.error(request, _("The school year was changed after you opened this page."))
        elif form.is_valid():
            start_year(
                going_up=form.chosen("up"),
                leaving=list(form.chosen("leaves")),
                seen=form.cleaned_data["seen"],
                afresh=form.cleaned_data["afresh"],
            )
            correcting = form.young and not form.cleaned_data["afresh"]
            done = _("Saved.") if correcting else _("The new school year has begun.")
            messages.success(request, done)
            return redirect("classrooms:school")
    except ValidationError as error:
        for message in error.messages:
            messages.error(request, message)
    context = {"form": form, "school": school, "can_undo": can_undo(school)}
    return render(request, "classrooms/new_year.html", context)
