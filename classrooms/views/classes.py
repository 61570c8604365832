from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms import door, enrolment
from classrooms.access import TeacherRequest, classrooms_of, for_teachers, own_classroom
from classrooms.forms import ClassroomForm, NewClassroomForm


@for_teachers
def classes(request: TeacherRequest) -> HttpResponse:
    form = NewClassroomForm(request.POST or None)
    if form.is_valid():
        classroom = enrolment.create_classroom(teacher=request.teacher, **form.cleaned_data)
        return redirect("classrooms:pupils", classroom.uid)
    classrooms = classrooms_of(request.teacher).annotate(size=Count("pupils")).order_by("name")
    return render(request, "classrooms/classes.html", {"classrooms": classrooms, "form": form})


@for_teachers
def class_settings(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    initial = {"name": classroom.name, "secret": classroom.secret}
    form = ClassroomForm(request.POST or None, initial=initial)
    if form.is_valid():
        classrooms_of(request.teacher).filter(pk=classroom.pk).update(**form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("classrooms:settings", classroom.uid)
    context = {"classroom": classroom, "form": form, "empty": not classroom.pupils.exists()}
    return render(request, "classrooms/settings.html", context)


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
    door.unlock_classroom(classroom=classroom)
    messages.success(request, _("Every pupil and tablet can try again."))
    return redirect("classrooms:pupils", classroom.uid)


@for_teachers
@require_POST
def delete(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    if classroom.pupils.exists():
        messages.error(request, _("Only a class without pupils can be deleted."))
        return redirect("classrooms:settings", classroom.uid)
    classroom.delete()
    return redirect("classrooms:classes")
