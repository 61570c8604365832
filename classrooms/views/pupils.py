from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classrooms import door, enrolment, throttle
from classrooms.access import TeacherRequest, for_teachers, own_classroom, own_pupil
from classrooms.forms import NamesForm, PupilForm
from classrooms.models import Classroom
from classrooms.pasted_names import Name


def _sign_in_details(request: TeacherRequest, classroom: Classroom) -> dict[str, object]:
    pupils = enrolment.pupils_of(classroom)
    address = request.build_absolute_uri("/")
    return {
        "classroom": classroom,
        "pupils": pupils,
        "locked": throttle.PUPIL.blocked(pupil.pk for pupil in pupils),
        "address": address,
        "local_only": urlsplit(address).hostname in {"127.0.0.1", "localhost", "::1"},
    }


def _report(request: TeacherRequest, enrolled: enrolment.Enrolled) -> None:
    count = len(enrolled.added)
    added = ngettext("%(count)d pupil added.", "%(count)d pupils added.", count)
    messages.success(request, added % {"count": count})
    if enrolled.already_there:
        skipped = _(
            "Already in the class: %(names)s. For another child of that name, add a last name."
        )
        names = ", ".join(name.first for name in enrolled.already_there)
        messages.info(request, skipped % {"names": names})


@for_teachers
def pupils(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = NamesForm(request.POST or None)
    if form.is_valid():
        try:
            _report(request, enrolment.add_pupils(classroom=classroom, **form.cleaned_data))
            return redirect("classrooms:pupils", classroom.uid)
        except ValidationError as error:
            form.add_error("names", error)
    context = _sign_in_details(request, classroom) | {"form": form}
    return render(request, "classrooms/pupils.html", context)


@for_teachers
def cards(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    return render(request, "classrooms/cards.html", _sign_in_details(request, classroom))


@for_teachers
def edit(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    initial = {"first_name": pupil.first_name, "last_name": pupil.last_name}
    form = PupilForm(request.POST or None, initial=initial)
    if form.is_valid():
        name = Name(form.cleaned_data["first_name"], form.cleaned_data["last_name"])
        enrolment.rename_pupil(pupil=pupil, name=name)
        messages.success(request, _("Saved."))
        return redirect("classrooms:pupils", pupil.classroom.uid)
    context = {"classroom": pupil.classroom, "pupil": pupil, "form": form}
    return render(request, "classrooms/edit_pupil.html", context)


@for_teachers
@require_POST
def reset(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    enrolment.reset_secrets(pupil=pupil)
    messages.success(request, _("%(name)s has a new password.") % {"name": pupil.name})
    return redirect("classrooms:pupils", pupil.classroom.uid)


@for_teachers
@require_POST
def unlock(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    door.unlock_pupil(pupil=pupil)
    messages.success(request, _("%(name)s can try again.") % {"name": pupil.name})
    return redirect("classrooms:pupils", pupil.classroom.uid)


@for_teachers
@require_POST
def remove(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    pupil = own_pupil(request.teacher, pupil_id)
    enrolment.remove_pupil(pupil=pupil)
    messages.success(request, _("%(name)s was removed.") % {"name": pupil.name})
    return redirect("classrooms:pupils", pupil.classroom.uid)
