"""The teacher's reports on a class. The one on facts serves a single pupil too."""

from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers
from games.arithmetic.calculation import Operation
from practice.attempts.counting import total
from practice.attempts.known import Knowledge
from practice.attempts.reading import activity_of, counts_of
from practice.drills.access import own_drill
from practice.models import Drill
from practice.reports import spreadsheets
from practice.reports.advice import advice_for, cases_in, follow_advice, grouped
from practice.reports.follow_ups import results_of, under_way
from practice.reports.gradebook import LANES_A_PAGE, columns_of, lanes_of, sheet_of, tasks_of
from practice.reports.heat_maps import hardest, heat_map
from practice.reports.operations import operation_report, row_of
from practice.reports.pace import cards_for, cards_of, follow_card, signs_of
from practice.reports.page import Page
from practice.set_work.grades import columns_for

ATTEMPTS_A_PAGE = 40
OPERATIONS = {operation.name.lower(): operation for operation in Operation}


@for_teachers
def overview(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    page = Page(request, classroom_id)
    activity = activity_of(page.present)
    if activity.began is None and not page.group and page.present == page.pupils:
        return page.render("first_steps", has_work=page.classroom.assignments.exists())
    counts = counts_of(page.pupils, page.scope)
    everyone, shaky = total(counts.values()), hardest(counts)
    counts = {pupil: counts[pupil] for pupil in page.present}
    return page.render(
        "overview",
        advice=advice_for(counts, activity, page.scope),
        cards=cards_for(counts, page.classroom, page.scope),
        under_way=under_way(page.classroom),
        total=row_of(None, everyone),
        hardest=shaky[:5],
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
    finding, counts = request.POST.get("finding"), counts_of(page.present, page.scope)
    click: dict[str, Any] = {"classroom": page.classroom, "shown": request.POST.getlist("pupil")}
    drills: list[Drill | None] = []
    for advice in advice_for(counts, activity_of(page.present), page.scope):
        if advice.key == finding:
            drills.append(follow_advice(advice=advice, occasion=occasion, **click))
    for card in cards_for(counts, page.classroom, page.scope):
        if card.key == finding:
            drills += follow_card(card=card, occasion=occasion, **click)
    for drill in filter(None, drills):
        done = _("“%(title)s” is set. Those pupils see it on their home page.")
        messages.success(request, done % {"title": drill.title})
    if not any(drills):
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
    shaky = hardest(counts)
    worst = shaky[0].fact.operation if shaky else Operation.MULTIPLY
    operation = OPERATIONS.get(request.GET.get("operation", ""), worst)
    return page.render(
        "facts",
        operations=OPERATIONS,
        operation=operation.name.lower(),
        map=heat_map(counts.values(), operation),
        states=list(Knowledge),
        hardest=[hard for hard in shaky if hard.fact.operation is operation][:8],
    )


@for_teachers
def class_gradebook(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    page = Page(request, classroom_id, usual="year")
    tasks = tasks_of(page.classroom, page.scope)
    if page.wants_file:
        columns = columns_for(page.pupils, tasks)
        if request.GET.get("show") == "status":
            return page.download(spreadsheets.status_rows(columns), _("Gradebook in detail"))
        return page.download(spreadsheets.gradebook_rows(page.pupils, columns), _("Gradebook"))
    pages, wanted = Paginator(lanes_of(tasks), LANES_A_PAGE), request.GET.get("page")
    shown = list(pages) if wanted == "all" else [pages.get_page(wanted)]
    return page.render(
        "gradebook",
        page=shown[0],
        is_whole=len(shown) == pages.num_pages,
        sheets=[sheet_of(one.number, page.pupils, list(one)) for one in shown if one],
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
        cards=cards_of(list(signs_of({pupil: counts}, page.classroom, page.scope))),
        total=row_of(pupil, counts),
        page=Paginator(attempts, ATTEMPTS_A_PAGE).get_page(request.GET.get("page")),
    )


@for_teachers
def pupil_grades(request: TeacherRequest, pupil_id: UUID) -> HttpResponse:
    page = Page(request, pupil_id=pupil_id)
    return page.render("grades", columns=columns_of(page.pupils[0]))
