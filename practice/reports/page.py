from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render

from classrooms.access import TeacherRequest, own_classroom, own_pupil
from classrooms.enrolment import pupils_of
from practice.attempts.counting import ENOUGH
from practice.reports import spreadsheets
from practice.reports.filters import Filters


class Page:
    """What every report starts from: whom it is about, and the filters."""

    def __init__(
        self,
        request: TeacherRequest,
        classroom_id: UUID | None = None,
        pupil_id: UUID | None = None,
        *,
        usual: str = "recent",
        drills: bool = False,
    ) -> None:
        self.request = request
        if classroom_id:
            self.classroom, self.pupil = own_classroom(request.teacher, classroom_id), None
            self.pupils = pupils_of(self.classroom)
        else:
            assert pupil_id
            self.pupil = own_pupil(request.teacher, pupil_id)
            self.classroom, self.pupils = self.pupil.classroom, [self.pupil]
        self.filters = Filters(request.GET, self.classroom, usual=usual, drills=drills)
        self.scope = self.filters.scope

    def render(self, name: str, **context: Any) -> HttpResponse:
        shared = {"tab": "practice:overview", "part": name, "enough": ENOUGH} | vars(self)
        return render(self.request, f"practice/reports/{name}.html", shared | context)

    def download(self, rows: spreadsheets.Rows, title: str) -> HttpResponse:
        about = self.pupil or self.classroom
        xlsx = self.request.GET["download"] == "xlsx"
        return spreadsheets.download(rows, name=f"{about.name} {title}", xlsx=xlsx)

    @property
    def wants_file(self) -> bool:
        return self.request.GET.get("download") in ("csv", "xlsx") and not self.filters.errors
