from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms import enrolment, school_year, sharing, sign_in_checks
from classrooms.access import (
    TeacherRequest,
    classrooms_of,
    for_own_teachers,
    for_teachers,
    own_classroom,
)
from classrooms.class_forms import ClassSettingsForm, ColleagueForm, NewClassForm
from classrooms.models import Classroom, Teacher
from classrooms.rosters.saving import language_for_new_class
from classrooms.views.lists import preview


@for_teachers
def classes(request: TeacherRequest) -> HttpResponse:
    teacher = request.teacher
    given = (request.POST, request.FILES) if request.method == "POST" else ()
    form = NewClassForm(*given, teacher=teacher)
    if form.is_valid():
        name = form.cleaned_data["name"]
        if form.draft:
            return preview(request, form.draft, None)
        language = language_for_new_class(get_language())
        classroom = enrolment.create_classroom(teacher=teacher, name=name, language=language)
        return redirect("classrooms:pupils", classroom.uid)
    size = Count("pupils", filter=Q(pupils__erased=False))
    own = school_year.by_name(classrooms_of(teacher).annotate(size=size))
    covers = sharing.current_covers().filter(teacher=teacher)
    context = {
        "covers": list(covers),
        "classrooms": [one for one in own if not one.archived_at],
        "archived": [one for one in own if one.archived_at],
        "form": form,
    }
    return render(request, "classrooms/classes.html", context)


def _colleague_form(data: object, classroom: Classroom) -> ColleagueForm:
    others = Teacher.objects.filter(is_active=True).exclude(classrooms=classroom)
    return ColleagueForm(data, among=others)


@for_teachers
def class_settings(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    cover = sharing.cover_of(request.teacher, classroom)
    sent = None if cover else request.POST or None
    form = ClassSettingsForm(sent, classroom=classroom, teacher=request.teacher)
    if form.is_valid():
        school_year.change_classroom(classroom=classroom, **form.changes)
        messages.success(request, _("Saved."))
        return redirect("classrooms:settings", classroom.uid)
    teachers = sharing.teachers_of(classroom)
    covers = sharing.current_covers().filter(classroom=classroom).select_related("teacher")
    context = {
        "classroom": classroom,
        "tab": "classrooms:pupils",
        "form": form,
        "cover": cover,
        "teachers": teachers,
        "removable": sharing.removable(teachers, by=request.teacher) if teachers[1:] else [],
        "covers": covers.order_by("last_day", "pk"),
        "colleagues": _colleague_form(None, classroom),
        "empty": not classroom.pupils.exists(),
        "erased_on": school_year.erased_on(classroom),
    }
    return render(request, "classrooms/settings.html", context)


@for_own_teachers
@require_POST
def add_teacher(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = _colleague_form(request.POST, classroom)
    if form.is_valid():
        colleague, last_day = form.cleaned_data["colleague"], form.cleaned_data["last_day"]
        sharing.share(classroom=classroom, teacher=colleague, last_day=last_day)
    elif "last_day" in form.errors:
        messages.error(request, str(form.errors["last_day"][0]))
    return redirect("classrooms:settings", classroom.uid)


@for_own_teachers
@require_POST
def remove_teacher(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = ColleagueForm(request.POST, among=Teacher.objects.all())
    if form.is_valid():
        colleague = form.cleaned_data["colleague"]
        try:
            sharing.remove_teacher(classroom=classroom, teacher=colleague, by=request.teacher)
            if colleague == request.teacher:
                return redirect("classrooms:classes")
        except ValidationError as error:
            messages.error(request, error.messages[0])
    return redirect("classrooms:settings", classroom.uid)


@for_own_teachers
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


@for_own_teachers
@require_POST
def archive(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    change = school_year.bring_back if "bring_back" in request.POST else school_year.archive
    try:
        change(classroom=classroom)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("classrooms:settings", classroom.uid)


@for_own_teachers
@require_POST
def delete(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    if school_year.delete_if_unused(classroom=classroom):
        return redirect("classrooms:classes")
    messages.error(request, _("This class still holds pupils or their work. Archive it instead."))
    return redirect("classrooms:settings", classroom.uid)
