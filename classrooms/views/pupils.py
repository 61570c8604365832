from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classrooms import enrolment, school_year, sharing, sign_in_checks, throttle
from classrooms.access import (
    TeacherRequest,
    for_own_teachers,
    for_teachers,
    own_classroom,
    own_pupil,
)
from classrooms.cards import site_address
from classrooms.class_forms import ListForm, MoveForm, PupilForm
from classrooms.groups import chosen_group, chosen_pupils
from classrooms.views.lists import preview


@for_teachers
def pupils(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    teacher = request.teacher
    classroom = own_classroom(teacher, classroom_id)
    cover = sharing.cover_of(teacher, classroom)
    sent = request.method == "POST" and not cover
    given = (request.POST, request.FILES) if sent else ()
    form = ListForm(*given, teacher=teacher, classroom=classroom)
    if form.is_valid() and form.draft:
        return preview(request, form.draft, classroom)
    listed = chosen_pupils(request.GET, classroom)
    prefetch_related_objects(listed, "groups")
    targets = school_year.by_name(MoveForm(None, classroom=classroom).targets)
    context = {
        "classroom": classroom,
        "tab": "classrooms:pupils",
        "pupils": listed,
        "locked": throttle.PUPIL.blocked(pupil.pk for pupil in listed),
        "address": site_address(request),
        "form": form,
        "cover": cover,
        "group": chosen_group(request.GET, classroom),
        "own_classes": [one for one in targets if teacher in one.teachers.all()],
        "other_classes": [one for one in targets if teacher not in one.teachers.all()],
    }
    return render(request, "classrooms/pupils.html", context)


@for_own_teachers
@require_POST
def move(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = MoveForm(request.POST, classroom=classroom)
    try:
        if not form.is_valid():
            raise ValidationError(_("Tick the pupils and choose their new class."))
        moving, to = list(form.cleaned_data["pupils"]), form.cleaned_data["to"]
        teachers = school_year.by_name(to.teachers.filter(is_active=True))
        if request.teacher not in teachers and "sure" not in request.POST:
            context = {
                "classroom": classroom,
                "tab": "classrooms:pupils",
                "pupils": enrolment.in_order(moving),
                "to": to,
                "teachers": [one.name for one in teachers],
            }
            return render(request, "classrooms/hand_over.html", context)
        enrolment.move_pupils(pupils=moving, to=to)
        moved = ngettext(
            "%(count)d pupil moved to %(name)s.", "%(count)d pupils moved to %(name)s.", len(moving)
        )
        messages.success(request, moved % {"count": len(moving), "name": to.name})
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("classrooms:pupils", classroom.uid)


@for_teachers
def edit(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    form = PupilForm(request.POST or None, pupil=pupil)
    if form.is_valid():
        enrolment.change_pupil(pupil=pupil, **form.changes)
        messages.success(request, _("Saved."))
        return redirect("classrooms:pupils", pupil.classroom.uid)
    context = {
        "classroom": pupil.classroom,
        "pupil": pupil,
        "cover": sharing.cover_of(request.teacher, pupil.classroom),
        "form": form,
        "tab": "classrooms:pupils",
    }
    return render(request, "classrooms/edit_pupil.html", context)


@for_teachers
@require_POST
def reset(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    enrolment.reset_secrets(pupil=pupil)
    messages.success(request, _("There is a new password. The card’s QR code still works."))
    return redirect("classrooms:edit_pupil", pupil.uid)


@for_teachers
@require_POST
def revoke(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    enrolment.revoke_card(pupil=pupil)
    messages.success(request, _("The old card and its password no longer work. Print the new one."))
    return redirect("classrooms:edit_pupil", pupil.uid)


@for_teachers
@require_POST
def unlock(
    request: TeacherRequest, pupil_id: UUID, back_to: str = "classrooms:pupils"
) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    sign_in_checks.unlock_pupil(pupil=pupil)
    messages.success(request, _("The pupil can try again."))
    return redirect(back_to, pupil.classroom.uid)
