"""Who has signed in on a browser before. It lets them in while a stranger's guesses must wait."""

import secrets
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from classrooms.tablets import A_YEAR

COOKIE = "known"
# A class and some more. The cookie is sent with every request.
MOST_PEOPLE = 40


@dataclass(frozen=True)
class Browser:
    token: str = ""
    # One for each person, the latest last. They say nothing without the site's key.
    marks: tuple[str, ...] = ()

    @classmethod
    def of(cls, request: HttpRequest) -> "Browser":
        if stored := request.get_signed_cookie(COOKIE, default=""):
            token, *marks = stored.split(".")
            return cls(token, tuple(marks))
        # Every browser that can send a form has its own CSRF secret.
        secret = request.META.get("CSRF_COOKIE") or secrets.token_hex()
        return cls(salted_hmac("browser", secret).hexdigest()[:16])

    def knows(self, person: object) -> bool:
        return self.mark(person) in self.marks

    def mark(self, person: object) -> str:
        return salted_hmac("known", f"{self.token} {person!r}").hexdigest()[:8]


UNKNOWN = Browser()


def remember(request: HttpRequest, response: HttpResponse, person: object) -> None:
    """`person` is what their guesses are counted under: a pupil's id or a teacher's username."""
    browser = Browser.of(request)
    mark = browser.mark(person)
    marks = [*(other for other in browser.marks if other != mark), mark][-MOST_PEOPLE:]
    response.set_signed_cookie(
        COOKIE,
        ".".join([browser.token, *marks]),
        max_age=A_YEAR,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
