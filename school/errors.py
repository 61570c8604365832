"""Error pages. They must work when little else does, the database included."""

from contextlib import suppress

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation

from classrooms import languages, tablets


def _page(request: HttpRequest, status: int) -> HttpResponse:
    with languages.for_a_moment():
        translation.activate(translation.get_language_from_request(request))
        if status < 500:
            with suppress(Error):
                _speak_to_user(request)
        page = render_to_string(f"{status}.html")
    return HttpResponse(page, status=status)


def _speak_to_user(request: HttpRequest) -> None:
    user = getattr(request, "user", None)
    if user and user.is_authenticated:
        languages.speak_to_teacher(request, user)
    elif classroom := tablets.remembered_classroom(request):
        languages.speak_to_class(classroom)
    else:
        languages.speak_to_visitor(request)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _page(request, 400)


def stale_form(
    request: HttpRequest, exception: Exception | None = None, reason: str = ""
) -> HttpResponse:
    return _page(request, 403)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    # Mostly the page of a partner who has signed in elsewhere. Whoever is still here goes on.
    if pupils := getattr(request, "pupils", None):
        with languages.for_a_moment():
            languages.speak_to_pupil(pupils[0])
            return render(request, "classrooms/your_turn.html", {"pupil": pupils[0]}, status=404)
    return _page(request, 404)


def too_large(request: HttpRequest) -> HttpResponse:
    return _page(request, 413)


def server_error(request: HttpRequest) -> HttpResponse:
    return _page(request, 500)


def unavailable(request: HttpRequest) -> HttpResponse:
    response = _page(request, 503)
    response["Retry-After"] = "2"
    if request.method == "GET":
        response["Refresh"] = "5"
    return response
