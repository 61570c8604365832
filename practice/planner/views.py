"""The Plan tab: the weeks, the ready-made term and the holidays."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Max, Min, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classrooms.access import (
    TeacherRequest,
    for_administrators,
    for_own_teachers,
    for_teachers,
    own_classroom,
)
from classrooms.models import Classroom
from classrooms.sharing import cover_of
from practice.assignments.access import tell_cover
from practice.assignments.holidays import DAY, monday_of
from practice.fields import day_in
from practice.models.planner import Holiday
from practice.planner.filling import current_term, fill_term, take_back
from practice.planner.forms import HolidayForm, TermForm
from practice.planner.moving import add_holiday, remove_holiday
from practice.planner.weeks import plan_of

# Holidays that ended longer ago are no longer listed.
LISTED_FOR = 2 * 366 * DAY


@for_teachers
def planner(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    cover = cover_of(request.teacher, classroom)
    if cover and request.method == "POST":
        tell_cover(request)
        return redirect("practice:work", classroom.uid)
    form = TermForm(classroom, request.POST if request.method == "POST" else None)
    if form.is_valid() and not classroom.archived_at:
        level = classroom.year_level or form.cleaned_data["year_level"]
        if fill_term(classroom=classroom, year_level=level, monday=form.cleaned_data["monday"]):
            messages.success(request, _("The term is filled in. Pupils see each week as it comes."))
        else:
            messages.info(request, _("This class has its term already."))
        return redirect("practice:work", classroom.uid)
    term = current_term(classroom)
    context = {
        "classroom": classroom,
        "plan": plan_of(classroom, day_in(request.GET, "from")),
        "this_week": monday_of(timezone.localdate()),
        "form": form,
        "term": term,
        "cover": cover,
        "span": term and term.assignments.aggregate(first=Min("opens_at"), last=Max("due_on")),
    }
    return render(request, "practice/planner/planner.html", context)


@for_own_teachers
@require_POST
def take_back_term(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    for term in classroom.terms.all():
        # A stale page must not take back a term that was filled in since.
        if str(term.uid) == request.POST.get("term"):
            take_back(term=term)
            messages.success(request, _("The term is taken back."))
    return redirect("practice:work", classroom.uid)


@for_own_teachers
def class_holidays(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    return _holidays(request, own_classroom(request.teacher, classroom_id))


@for_administrators
def school_holidays(request: TeacherRequest) -> HttpResponse:
    return _holidays(request, None)


def _holidays(request: TeacherRequest, classroom: Classroom | None) -> HttpResponse:
    today = timezone.localdate()
    whose = Q(classroom=None) | Q(classroom=classroom)
    listed = Holiday.objects.filter(whose, last__gte=today - LISTED_FOR)
    adding = request.method == "POST" and "remove" not in request.POST
    form = HolidayForm(request.teacher, classroom, request.POST if adding else None)
    if form.is_valid():
        days = {name: form.cleaned_data[name] for name in ("first", "last", "name")}
        with transaction.atomic():
            classes = sorted(form.classes(), key=lambda each: each.pk if each else 0)
            _tell(request, sum(add_holiday(classroom=each, **days) for each in classes))
    elif "remove" in request.POST:
        for holiday in listed if request.teacher.is_admin else listed.exclude(classroom=None):
            if str(holiday.uid) == request.POST["remove"]:
                _tell(request, remove_holiday(holiday=holiday))
    else:
        holidays = list(listed.defer("moved"))
        context = {
            "classroom": classroom,
            "tab": "practice:work" if classroom else "classrooms:school",
            "form": form,
            "coming": [each for each in holidays if each.last >= today],
            "over": [each for each in reversed(holidays) if each.last < today],
        }
        return render(request, "practice/planner/holidays.html", context)
    return redirect(request.path)


def _tell(request: TeacherRequest, count: int) -> None:
    moved = ngettext(
        "Saved. %(count)d piece of work has new dates.",
        "Saved. %(count)d pieces of work have new dates.",
        count,
    )
    messages.success(request, moved % {"count": count} if count else _("Saved."))
