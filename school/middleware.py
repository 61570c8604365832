import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from school import errors
from school.logs import cause

log = logging.getLogger(__name__)

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# A request's body must arrive within this many seconds, plus the time that a slow network needs.
PATIENCE = 5
SLOW_BYTES_A_SECOND = 200_000

Handler = Callable[[HttpRequest], HttpResponse]


def private_pages(get_response: Handler) -> Handler:
    """No page loads anything from outside, and a shared tablet keeps no copy of one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        response["Cache-Control"] = "no-store"
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def address_from_proxy(get_response: Handler) -> Handler:
    """Only the last entry is the proxy's own word; a client can make up those before it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if forwarded := request.META.get("HTTP_X_FORWARDED_FOR"):
            request.META["REMOTE_ADDR"] = forwarded.rpartition(",")[2].strip()
        return get_response(request)

    return middleware


def whole_requests(get_response: Handler) -> Handler:
    """Limits a body's size and time. The web server limits neither.

    A tablet that leaves the Wi-Fi in mid-request would otherwise hold one of few threads for good.
    """
    readers = ThreadPoolExecutor(max_workers=32, thread_name_prefix="body-reader")

    def middleware(request: HttpRequest) -> HttpResponse:
        stated = str(request.META.get("CONTENT_LENGTH") or "0")
        if not (stated.isascii() and stated.isdigit() and len(stated) < 20):
            return errors.bad_request(request)
        length, limit = int(stated), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        seconds = PATIENCE + min(length, limit) / SLOW_BYTES_A_SECOND
        try:
            if length > limit:
                readers.submit(_discard, request, time.monotonic() + seconds).result(seconds)
                return errors.too_large(request)
            if length:
                readers.submit(lambda: request.body).result(seconds)
        except OSError:  # TimeoutError is one
            return errors.too_large(request) if length > limit else errors.too_slow(request)
        return get_response(request)

    return middleware


def _discard(request: HttpRequest, until: float) -> None:
    """A browser shows the refusal only once it has sent everything."""
    while time.monotonic() < until and request.read(1 << 16):
        pass


class DatabaseOutage:
    """A database that is down or full gives 503, which pages answer by trying again."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        log.error("The database failed. %s", cause(error))
        connection.close_if_unusable_or_obsolete()
        return errors.unavailable(request)
