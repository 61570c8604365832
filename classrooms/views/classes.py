from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms import enrolment, school_year, sign_in_checks
from classrooms.access import TeacherRequest, classrooms_of, for_teachers, own_classroom
from classrooms.class_forms import ClassSettingsForm, ColleagueForm, NewClassForm
from classrooms.models import Classroom, Teacher
from classrooms.rosters.draft import Draft
from classrooms.rosters.saving import language_for_new_class
from classrooms.views.lists import preview


@for_teachers
def classes(request: TeacherRequest) -> HttpResponse:
    teacher = request.teacher
    given = (request.POST, request.FILES) if request.method == "POST" else ()
    form = NewClassForm(*given, teacher=teacher)
    if form.is_valid():
        name = form.cleaned_data["name"]
        if form.roster:
            return preview(request, Draft.of(form.roster, teacher=teacher, class_name=name), None)
        language = language_for_new_class(get_language())
        classroom = enrolment.create_classroom(teacher=teacher, name=name, language=language)
        return redirect("classrooms:pupils", classroom.uid)
    own = school_year.by_name(classrooms_of(teacher).annotate(size=Count("pupils")))
    context = {
        "classrooms": [one for one in own if not one.archived_at],
        "archived": [one for one in own if one.archived_at],
        "form": form,
    }
    return render(request, "classrooms/classes.html", context)


def _colleague_form(data: object, classroom: Classroom) -> ColleagueForm:
    others = Teacher.objects.filter(is_active=True).exclude(classrooms=classroom)
    return ColleagueForm(data, among=others.order_by("username"))


@for_teachers
def class_settings(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = ClassSettingsForm(request.POST or None, classroom=classroom, teacher=request.teacher)
    if form.is_valid():
        school_year.change_classroom(classroom=classroom, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("classrooms:settings", classroom.uid)
    context = {
        "classroom": classroom,
        "form": form,
        "teachers": classroom.teachers.order_by("username"),
        "colleagues": _colleague_form(None, classroom),
        "empty": not classroom.pupils.exists(),
        "erased_on": school_year.erased_on(classroom),
    }
    return render(request, "classrooms/settings.html", context)


@for_teachers
@require_POST
def add_teacher(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = _colleague_form(request.POST, classroom)
    if form.is_valid():
        classroom.teachers.add(form.cleaned_data["colleague"])
    return redirect("classrooms:settings", classroom.uid)


@for_teachers
@require_POST
def remove_teacher(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = ColleagueForm(request.POST, among=classroom.teachers.all())
    if form.is_valid():
        try:
            school_year.remove_teacher(classroom=classroom, teacher=form.cleaned_data["colleague"])
            if form.cleaned_data["colleague"] == request.teacher:
                return redirect("classrooms:classes")
        except ValidationError as error:
            messages.error(request, error.messages[0])
    return redirect("classrooms:settings", classroom.uid)


@for_teachers
@require_POST
def change_code(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    enrolment.change_code(classroom=classroom)
    messages.success(request, _("The class has a new code. Each tablet needs it once."))
    return redirect("classrooms:pupils", classroom.uid)


@for_teachers
@require_POST
def unlock(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    sign_in_checks.unlock_classroom(classroom=classroom)
    messages.success(request, _("Every pupil and tablet can try again."))
    return redirect("classrooms:pupils", classroom.uid)


@for_teachers
@require_POST
def archive(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    change = school_year.bring_back if "bring_back" in request.POST else school_year.archive
    change(classroom=classroom)
    return redirect("classrooms:settings", classroom.uid)


@for_teachers
@require_POST
def delete(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    if school_year.delete_if_unused(classroom=classroom):
        return redirect("classrooms:classes")
    messages.error(request, _("This class still holds pupils or their work. Archive it instead."))
    return redirect("classrooms:settings", classroom.uid)
