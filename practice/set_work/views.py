"""The page of one assignment."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers
from classrooms.cards import site_address
from classrooms.sharing import cover_of
from classrooms.stays import roll_of
from practice.assignments import changing
from practice.assignments.access import may_change, own_assignment, tell_cover
from practice.assignments.setting import with_later_weeks
from practice.drills.describing import describe
from practice.drills.preview import samples_of
from practice.models.assignments import Assignment, Level, State
from practice.models.tallies import FollowUp
from practice.set_work.forms import ChangeDatesForm, ChangeRecipientsForm, SpreadForm
from practice.set_work.grades import columns_for, page_of
from practice.set_work.naming import level_names, title_of
from practice.set_work.spreading import other_classes, spread
from practice.set_work.telling import tell_state, why_hidden

# What each route's id stands for.
_LOOKUPS = {"drill_id": "drills__uid", "set_game_id": "uid", "assignment_id": "uid"}


def _own(request: TeacherRequest, route: dict[str, UUID]) -> Assignment:
    return own_assignment(request.teacher, **{_LOOKUPS[name]: uid for name, uid in route.items()})


def _refuse(request: TeacherRequest, work: Assignment) -> HttpResponse:
    tell_cover(request)
    return redirect(page_of(work))


@for_teachers
def assignment(request: TeacherRequest, **route: UUID) -> HttpResponse:
    """It has three forms. The one that is sent names itself in `change`, but for the first."""
    work = _own(request, route)
    classroom = work.classroom
    change = request.POST.get("change", "dates") if request.method == "POST" else None
    cover, is_allowed = cover_of(request.teacher, classroom), may_change(request.teacher, work)
    if change and (not is_allowed or (cover and change == "spread")):
        return _refuse(request, work)
    sent = {change: request.POST}
    who = ChangeRecipientsForm(work, sent.get("who"))
    [column] = columns_for(roll_of(classroom), [work])
    begun = work.state is not State.PLANNED and any(grade.begun for grade in column.grades)
    form = ChangeDatesForm(work, sent.get("dates"), begun=begun)
    more = SpreadForm(other_classes(request.teacher, classroom), sent.get("spread"))
    weeks = [work] if cover else with_later_weeks(work)
    if form.is_valid():
        changing.rename(assignment=work, title=form.merged.get("title", work.title))
        changing.change_dates(assignment=work, dates=form.dates())
        messages.success(request, _("Saved."))
    elif who.is_valid():
        for week in weeks if "later" in request.POST else [work]:
            changing.change_recipients(assignment=week, audience=who.audience())
        messages.success(request, _("Saved."))
    elif more.is_valid():
        spread(request, work, more)
    else:
        levels = list(work.levels.select_related("drill"))
        names = level_names([work])
        context = {
            "classroom": classroom,
            "tab": "practice:work",
            "work": work,
            "title": title_of(work, levels),
            "why_hidden": why_hidden(work),
            "column": column,
            "levels": [_described(level, names) for level in levels],
            "names": names,
            "followed_up": FollowUp.objects.filter(drill__assignment=work).exists(),
            "link": site_address(request).url + reverse("practice:work_link", args=[work.uid]),
            "repeats": len(weeks) > 1,
            "form": form,
            "who": who,
            "more": more,
            "cover": cover,
            "may_change": is_allowed,
        }
        return render(request, "practice/set_work/assignment.html", context)
    return redirect(page_of(work))


def _described(level: Level, names: dict[int, str]) -> dict[str, object]:
    shown: dict[str, object] = {"group": level.group_name, "title": names.get(level.pk)}
    if drill := level.drill:
        parts = describe(drill.mix, drill.length)
        shown |= {"drill": drill, "parts": parts, "samples": samples_of(drill)}
    return shown


@for_teachers
@require_POST
def withdraw(request: TeacherRequest, **route: UUID) -> HttpResponse:
    work = _own(request, route)
    if request.POST.get("withdrawn") == "no":
        return _set_again(request, work)
    weeks = with_later_weeks(work) if "later" in request.POST else [work]
    if not all(may_change(request.teacher, week) for week in weeks):
        return _refuse(request, work)
    for week in weeks:
        changing.withdraw(assignment=week)
    return redirect(page_of(work))


@for_teachers
@require_POST
def set_again(request: TeacherRequest, **route: UUID) -> HttpResponse:
    return _set_again(request, _own(request, route))


def _set_again(request: TeacherRequest, work: Assignment) -> HttpResponse:
    if not may_change(request.teacher, work):
        return _refuse(request, work)
    changing.set_again(assignment=work)
    tell_state(request, work)
    return redirect(page_of(work))
