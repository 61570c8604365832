from django.http import HttpResponse
from django.shortcuts import render

from classrooms.access import TeacherRequest, for_teachers
from classrooms.guide import CHAPTERS


@for_teachers
def guide(request: TeacherRequest) -> HttpResponse:
    return render(request, "classrooms/guide.html", {"chapters": CHAPTERS})
