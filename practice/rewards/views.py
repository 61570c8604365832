from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.groups import chosen_group
from classrooms.models import Classroom, Group, Pupil
from practice.rewards import ledger, teaching
from practice.rewards.accounts import rules_of
from practice.rewards.forms import GrantForm, RulesForm


@for_teachers
def class_rewards(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    if request.method != "POST":
        return _class_page(request, classroom)
    form = RulesForm(request.POST, initial=model_to_dict(rules_of(classroom.pk)))
    if not form.is_valid():
        return _class_page(request, classroom, rules=form)
    teaching.set_rules(classroom=classroom, **form.merged)
    messages.success(request, _("Saved."))
    return redirect("practice:class_rewards", classroom.uid)


@for_teachers
@require_POST
def grant_tickets(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    form = GrantForm(classroom, request.POST)
    if not form.is_valid():
        return _class_page(request, classroom, grant=form)
    pupil, count = form.cleaned_data["pupil"], form.cleaned_data["count"]
    ledger.grant_tickets(
        pupils=[pupil] if isinstance(pupil, Pupil) else (pupil or classroom).pupils.all(),
        count=count,
        occasion=form.cleaned_data["occasion"],
    )
    if isinstance(pupil, Group):
        text = ngettext(
            "Everyone in %(name)s got %(count)d ticket.",
            "Everyone in %(name)s got %(count)d tickets.",
            count,
        )
    elif pupil:
        text = ngettext("%(name)s got %(count)d ticket.", "%(name)s got %(count)d tickets.", count)
    else:
        text = ngettext("Everyone got %(count)d ticket.", "Everyone got %(count)d tickets.", count)
    messages.success(request, text % {"name": pupil and pupil.name, "count": count})
    return redirect("practice:class_rewards", classroom.uid)


def _class_page(
    request: TeacherRequest,
    classroom: Classroom,
    rules: RulesForm | None = None,
    grant: GrantForm | None = None,
) -> HttpResponse:
    context = {
        "classroom": classroom,
        "tab": "classrooms:pupils",
        "rules_form": rules or RulesForm(initial=model_to_dict(rules_of(classroom.pk))),
        "grant_form": grant or GrantForm(classroom),
        "rows": teaching.class_rows(classroom, chosen_group(request.GET, classroom)),
    }
    return render(request, "practice/rewards/class.html", context)
