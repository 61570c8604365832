from datetime import date
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classrooms import tablets
from classrooms.access import PupilRequest, for_anyone, for_pupils, present_pupil
from practice.drills.presets import PRESETS
from practice.drills.setting import drills_for
from practice.reports.gradebook import gradebook

RECENT = 6


@for_anyone
def front_door(request: HttpRequest) -> HttpResponse:
    if pupils := tablets.signed_in_pupils(request):
        newest = next((p for p in pupils if str(p.uid) == request.GET.get("pupil")), pupils[0])
        return redirect("practice:home", newest.uid)
    if request.user.is_authenticated:
        return redirect("classrooms:classes")
    return redirect("classrooms:names")


@for_pupils
def home(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    drills = list(drills_for(pupil).order_by("id"))
    grades = [column.grades[0] for column in gradebook([pupil], drills)]
    to_do = [grade for grade in grades if not grade.finished]
    to_do.sort(key=lambda grade: (grade.run is None, grade.drill.due_on or date.max))
    begun = {run.preset: run for run in pupil.runs.filter(drill=None, finished_at=None)}
    context = {
        "pupil": pupil,
        "to_do": to_do,
        "finished": [grade for grade in reversed(grades) if grade.finished][:RECENT],
        "presets": [(preset, begun.get(preset.key)) for preset in PRESETS.values()],
        "room_for_more": len(request.pupils) < tablets.MOST_PUPILS,
    }
    return render(request, "practice/home.html", context)
