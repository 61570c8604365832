from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms import browsers, tablets, teachers
from classrooms.access import (
    TeacherRequest,
    for_anyone,
    for_teachers,
    on_this_site,
    sign_teacher_out,
    start_page,
)
from classrooms.forms import (
    AccountForm,
    ChangePasswordForm,
    NewAccountForm,
    NewPasswordForm,
    TeacherSignInForm,
)
from classrooms.languages import speak_to_teacher
from classrooms.models import Teacher
from classrooms.throttle import Blocked


def _let_in(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    if request.user.pk not in (None, teacher.pk):
        sign_teacher_out(request)
    login(request, teacher)
    # A language picked at the door stays, unless the teacher has chosen one before.
    if settings.LANGUAGE_COOKIE_NAME in request.COOKIES and not teacher.language:
        language = translation.get_language()
        teachers.change_account(teacher=teacher, name=teacher.name, language=language)
    response = redirect(on_this_site(request.GET.get("next", ""), reverse(start_page(teacher))))
    tablets.sign_out_all(request, response)
    browsers.remember(request, response, teacher.username)
    return response


def _checked(request: HttpRequest, form: Form, name: str, password: str) -> Teacher | None:
    browser = browsers.Browser.of(request)
    try:
        if teacher := teachers.check_password(name=name, password=password, browser=browser):
            return teacher
        form.add_error(None, _("This name and password do not match."))
    except Blocked as blocked:
        message = ngettext(
            "Too many wrong passwords. Try again in %(minutes)d minute.",
            "Too many wrong passwords. Try again in %(minutes)d minutes.",
            blocked.minutes,
        )
        form.add_error(None, message % {"minutes": blocked.minutes})
    return None


@for_anyone
def sign_in(request: HttpRequest) -> HttpResponse:
    form = TeacherSignInForm(request.POST or None)
    if form.is_valid() and (teacher := _checked(request, form, **form.cleaned_data)):
        return _let_in(request, teacher)
    context = {"form": form, "no_accounts": not Teacher.objects.exists()}
    return render(request, "classrooms/teacher_sign_in.html", context)


@for_anyone
def accept(request: HttpRequest, token: str) -> HttpResponse:
    invitation = teachers.open_invitations(token).select_related("teacher").first()
    resetting = invitation and invitation.teacher
    form = (NewPasswordForm if resetting else NewAccountForm)(request.POST or None)
    if invitation and form.is_valid():
        given = {key: value for key, value in form.cleaned_data.items() if key != "repeated"}
        use = teachers.accept_reset if resetting else teachers.accept_invitation
        if teacher := use(token=token, **given):
            return _let_in(request, teacher)
        invitation = None
    context = {"form": form, "invitation": invitation}
    return render(request, "classrooms/accept.html", context, status=200 if invitation else 404)


@for_teachers
def account(request: TeacherRequest) -> HttpResponse:
    teacher, changing_password = request.teacher, "current" in request.POST
    details = AccountForm(
        None if changing_password else request.POST or None,
        initial={"name": teacher.name, "language": teacher.language},
    )
    password = ChangePasswordForm(request.POST if changing_password else None)
    if details.is_valid():
        teachers.change_account(teacher=teacher, **details.merged)
        speak_to_teacher(request, teacher)
    elif password.is_valid() and _checked(
        request, password, teacher.name, password.cleaned_data["current"]
    ):
        teachers.set_password(teacher=teacher, password=password.cleaned_data["password"])
        update_session_auth_hash(request, teacher)
    else:
        return render(request, "classrooms/account.html", {"form": details, "password": password})
    messages.success(request, _("Saved."))
    response = redirect("classrooms:account")
    # The name may be new.
    browsers.remember(request, response, teacher.username)
    return response
