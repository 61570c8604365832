from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from classrooms.access import TeacherRequest, own_classroom, own_pupil
from classrooms.models import Pupil
from classrooms.stays import roll_of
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
        else:
            assert pupil_id
            self.pupil = own_pupil(request.teacher, pupil_id)
            self.classroom = self.pupil.classroom
        self.filters = Filters(request.GET, self.classroom, usual=usual, drills=drills)
        self.scope, self.group = self.filters.scope, None if self.pupil else self.filters.group
        self.pupils = (
            [self.pupil] if self.pupil else roll_of(self.classroom, self.group, self.scope.first)
        )

    @property
    def present(self) -> list[Pupil]:
        """Without those who have left, for whom nothing can be set."""
        return [pupil for pupil in self.pupils if not pupil.left_at]

    def render(self, name: str, **context: Any) -> HttpResponse:
        shared = {"tab": "practice:overview", "part": name, "enough": ENOUGH} | vars(self)
        return render(self.request, f"practice/reports/{name}.html", shared | context)

    def download(self, rows: spreadsheets.Rows, title: str) -> HttpResponse:
        name = (self.pupil or self.classroom).name
        if self.group:
            name += f" {self.group.name}"
            totals = {_("Whole class"): self.group.name, _("Class average"): _("Group average")}
            rows = [[totals.get(str(first), first), *rest] for first, *rest in rows]
        xlsx = self.request.GET["download"] == "xlsx"
        return spreadsheets.download(rows, name=f"{name} {title}", xlsx=xlsx)

    @property
    def wants_file(self) -> bool:
        return self.request.GET.get("download") in ("csv", "xlsx") and not self.filters.errors
