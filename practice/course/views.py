from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.access import (
    PupilRequest,
    TeacherRequest,
    for_pupils,
    for_teachers,
    own_classroom,
    present_pupil,
)
from classrooms.enrolment import pupils_of
from practice.course.forms import PlanForm
from practice.course.missions import MISSIONS
from practice.course.plans import change_plan, plan_of
from practice.course.practise import start_adaptive
from practice.course.progress import next_on, route_of, start_mission
from practice.course.register import register


@for_pupils
def course_map(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    route = route_of(pupil)
    context = {
        "pupil": pupil,
        "route": route,
        "here": next_on(route),
        "mastered": sum(stop.mastered for stop in route),
    }
    return render(request, "practice/course/map.html", context)


@for_pupils
def mission(request: PupilRequest, pupil_id: UUID, mission: str) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    if mission not in MISSIONS:
        raise Http404
    stop = route_of(pupil)[MISSIONS[mission].number - 1]
    if not stop.open:
        return redirect("practice:course_map", pupil.uid)
    if request.method == "POST" and not stop.mission.is_game:
        return redirect("practice:run", start_mission(pupil=pupil, mission=stop.mission).uid)
    context = {"pupil": pupil, "stop": stop, "mission": stop.mission}
    return render(request, "practice/course/mission.html", context)


@for_pupils
@require_POST
def practise(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    run = start_adaptive(pupil=present_pupil(request, pupil_id))
    return redirect("practice:run", run.uid)


@for_teachers
def class_course(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    plan = plan_of(classroom)
    form = PlanForm(plan, request.POST or None)
    if form.is_valid():
        change_plan(classroom=classroom, **form.plan())
        messages.success(request, _("Saved."))
        return redirect("practice:class_course", classroom.uid)
    rows = register(list(pupils_of(classroom)), plan)
    missions = [
        (each, form.door(each), sum(row.route[each.number - 1].mastered for row in rows))
        for each in MISSIONS.values()
    ]
    context = {"classroom": classroom, "form": form, "rows": rows, "missions": missions}
    return render(request, "practice/course/class.html", context)
