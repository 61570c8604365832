from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.cards import Card, site_address
from classrooms.groups import chosen_group, chosen_pupils
from classrooms.stays import roll_of
from practice.homework.calendar import calendar_of
from practice.homework.letters import goals_ahead


@for_teachers
def homework(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom, today = own_classroom(request.teacher, classroom_id), timezone.localdate()
    pupils = roll_of(classroom, chosen_group(request.GET, classroom))
    context = {
        "classroom": classroom,
        "tab": "practice:overview",
        "today": today,
        "calendar": calendar_of(classroom, pupils, request.GET.get("week", ""), today),
    }
    return render(request, "practice/homework/calendar.html", context)


@for_teachers
def letters_home(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom, today = own_classroom(request.teacher, classroom_id), timezone.localdate()
    goals = goals_ahead(classroom, chosen_pupils(request.GET, classroom), today)
    address = site_address(request)
    context = {
        "classroom": classroom,
        "tab": "practice:overview",
        "today": today,
        "address": address,
        "letters": [(Card(pupil, address), level) for pupil, level in goals.items()],
    }
    return render(request, "practice/homework/letters.html", context)
