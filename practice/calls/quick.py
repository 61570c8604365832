from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.http import HttpRequest, HttpResponse

from classrooms.access import View


def answered_quickly(shortcut: Callable[..., HttpResponse | None]) -> Callable[[View], View]:
    """For polls. The shortcut checks access in its own query; if it says None, the view runs."""

    def decorate(view: View) -> View:
        @wraps(view)
        def poll(request: HttpRequest, **route: Any) -> HttpResponse:
            return shortcut(request, **route) or view(request, **route)

        cast(Any, poll).shortcut = shortcut
        return poll

    return decorate
