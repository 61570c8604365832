from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms import tablets, teachers
from classrooms.access import TeacherRequest, for_administrators, for_anyone
from classrooms.forms import AccountForm, TeacherSignInForm
from classrooms.models import Teacher
from classrooms.throttle import Blocked


def _let_in(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    login(request, teacher)
    wanted = request.GET.get("next", "")
    safe = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    response = redirect(wanted if safe else "classrooms:classes")
    tablets.sign_out_all(request, response)
    return response


@for_anyone
def sign_in(request: HttpRequest) -> HttpResponse:
    form = TeacherSignInForm(request.POST or None)
    if form.is_valid():
        try:
            if teacher := teachers.check_password(**form.cleaned_data):
                return _let_in(request, teacher)
            form.add_error(None, _("This name and password do not match."))
        except Blocked as blocked:
            message = ngettext(
                "Too many wrong passwords. Try again in %(minutes)d minute.",
                "Too many wrong passwords. Try again in %(minutes)d minutes.",
                blocked.minutes,
            )
            form.add_error(None, message % {"minutes": blocked.minutes})
    context = {"form": form, "no_accounts": not Teacher.objects.exists()}
    return render(request, "classrooms/teacher_sign_in.html", context)


@for_anyone
def accept(request: HttpRequest, token: str) -> HttpResponse:
    invitation = teachers.open_invitations(token).first()
    form = AccountForm(request.POST or None)
    if invitation and form.is_valid():
        teacher = teachers.accept_invitation(
            token=token, name=form.cleaned_data["name"], password=form.cleaned_data["password"]
        )
        if teacher:
            return _let_in(request, teacher)
        invitation = None
    context = {"form": form, "invitation": invitation}
    return render(request, "classrooms/accept.html", context, status=200 if invitation else 404)


@for_administrators
def staff(request: TeacherRequest) -> HttpResponse:
    link = None
    if request.method == "POST":
        link = request.build_absolute_uri(reverse("classrooms:accept", args=[teachers.invite()]))
    context = {"teachers": Teacher.objects.order_by("username"), "link": link}
    return render(request, "classrooms/staff.html", context)
