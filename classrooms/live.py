"""The server's side of games/static/js/live.js, which keeps parts of a page up to date."""

from datetime import timedelta

from django.http import HttpRequest

from classrooms.text import fingerprint

# For teachers' pages. Nothing announces that a sign-in or a lock has run out.
LOOK_AGAIN = timedelta(minutes=1)


def shown_revision(request: HttpRequest) -> str | None:
    """What the page shows of the part it asks for. None if the whole page is wanted."""
    return request.GET.get("stamp")


def revision_of(shown: object) -> str:
    """For a part that has no counter of its own. It changes whenever `shown` does."""
    return fingerprint(repr(shown))[:16]


def is_automatic(request: HttpRequest) -> bool:
    """Whether a page asks by itself, which does not show that anybody is still there."""
    return shown_revision(request) is not None or "watch" in request.GET
