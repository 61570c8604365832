"""The teacher's reports on a class. Those on facts and time serve a single pupil too."""

from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers, own_classroom, own_pupil
from classrooms.enrolment import pupils_of
from games.arithmetic.calculation import Operation
from practice.attempts.counting import ENOUGH, total
from practice.attempts.known import Knowledge
from practice.attempts.reading import activity_of, counts_of
from practice.drills.access import own_drill
from practice.reports import spreadsheets
from practice.reports.advice import advice_for, cases_in, follow_advice, grouped
from practice.reports.filters import Filters
from practice.reports.follow_ups import results_of, under_way
from practice.reports.gradebook import columns_for, columns_of, tasks_of
from practice.reports.heat_maps import hardest, heat_map
from practice.reports.operations import operation_report, row_of
from practice.reports.trend import trend

ATTEMPTS_A_PAGE = 40
COLUMNS_A_PAGE = 8
OPERATIONS = {operation.name.lower(): operation for operation in Operation}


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
        xlsx = self.request.GET["download"] == "xlsx"
        return spreadsheets.download(rows, name=f"{self.classroom.name} {title}", xlsx=xlsx)

    @property
    def wants_file(self) -> bool:
        return self.request.GET.get("download") in ("csv", "xlsx") and not self.filters.errors


@for_teachers
def overview(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    page = Page(request, classroom_id)
    activity = activity_of(page.pupils)
    if activity.began is None:
        return page.render("first_steps", has_drills=page.classroom.drills.exists())
    counts = counts_of(page.pupils, page.scope)
    everyone = total(counts.values())
    return page.render(
        "overview",
        advice=advice_for(counts, activity, page.scope),
        under_way=under_way(page.classroom),
        total=row_of(None, everyone),
        hardest=hardest(everyone, counts, most=5),
        occasion=uuid4(),
    )


@for_teachers
@require_POST
def set_practice(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    page = Page(request, classroom_id)
    try:
        occasion = UUID(request.POST.get("occasion", ""))
    except ValueError:
        occasion = uuid4()
    drill = None
    for advice in advice_for(
        counts_of(page.pupils, page.scope), activity_of(page.pupils), page.scope
    ):
        if advice.key == request.POST.get("finding"):
            shown = request.POST.getlist("pupil")
            drill = follow_advice(
                classroom=page.classroom, advice=advice, shown=shown, occasion=occasion
            )
    if drill:
        done = _("“%(title)s” is set. Those pupils see it on their home page.")
        messages.success(request, done % {"title": drill.title})
    else:
        messages.info(request, _("This finding already has its drill, or no longer holds."))
    return redirect(f"{reverse('practice:overview', args=[classroom_id])}?{page.filters.query()}")


@for_teachers
def follow_up(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill = own_drill(request.teacher, drill_id)
    context = {"classroom": drill.classroom, "tab": "practice:overview", "drill": drill}
    return render(
        request, "practice/reports/follow_up.html", context | {"results": results_of(drill)}
    )


@for_teachers
def operations(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    page = Page(request, classroom_id, drills=True)
    report = operation_report(page.pupils, page.scope)
    if page.wants_file:
        return page.download(spreadsheets.operation_rows(report), _("Operations"))
    return page.render("operations", report=report)


@for_teachers
def facts(request: TeacherRequest, **about: Any) -> HttpResponse:
    page = Page(request, **about, drills=True)
    counts = counts_of(page.pupils, page.scope)
    everyone = total(counts.values())
    worst = [hard.fact.operation for hard in hardest(everyone, {}, most=1)]
    operation = OPERATIONS.get(request.GET.get("operation", ""), [*worst, Operation.MULTIPLY][0])
    return page.render(
        "facts",
        operations=OPERATIONS,
        operation=operation.name.lower(),
        map=heat_map(counts.values(), operation),
        states=list(Knowledge),
        hardest=hardest(everyone, counts, most=8, only=operation),
    )


@for_teachers
def over_time(request: TeacherRequest, **about: Any) -> HttpResponse:
    page = Page(request, **about)
    return page.render("over_time", trend=trend(page.pupils, page.scope))


@for_teachers
def class_gradebook(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    page = Page(request, classroom_id, usual="year")
    tasks = tasks_of(page.classroom, page.scope)
    if page.wants_file:
        rows = spreadsheets.gradebook_rows(page.pupils, columns_for(page.pupils, tasks))
        return page.download(rows, _("Gradebook"))
    shown = Paginator(tasks, COLUMNS_A_PAGE).get_page(request.GET.get("page"))
    columns = columns_for(page.pupils, list(shown))
    lines = zip(page.pupils, *(column.grades for column in columns), strict=True)
    return page.render(
        "gradebook",
        tab="practice:gradebook",
        page=shown,
        columns=columns,
        rows=[(pupil, grades) for pupil, *grades in lines],
    )


@for_teachers
def pupil_report(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    page = Page(request, pupil_id=pupil_id, usual="all", drills=True)
    [(pupil, counts)] = counts_of(page.pupils, page.scope).items()
    attempts = page.scope.of(pupil.attempts.all()).select_related("puzzle__run__drill")
    attempts = attempts.defer("puzzle__run__drill__pool").order_by("-created_at", "-id")
    return page.render(
        "pupil",
        advice=grouped(list(cases_in({pupil: counts}))),
        total=row_of(pupil, counts),
        page=Paginator(attempts, ATTEMPTS_A_PAGE).get_page(request.GET.get("page")),
    )


@for_teachers
def pupil_grades(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    page = Page(request, pupil_id=pupil_id)
    return page.render("grades", columns=columns_of(page.pupils[0]))
