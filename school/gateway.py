"""Hands Django only whole requests, and takes whole responses from it.

Django runs in a few threads, and waiting for the network is done outside them. Otherwise a handful
of tablets that leave the Wi-Fi in mid-request would stop the site: the web server's own WSGI mode
reads a body in such a thread, with no limit on time or size.
"""

import asyncio
import io
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from granian.rsgi import (  # type: ignore[attr-defined]
    HTTPProtocol,
    ProtocolClosed,
    ProtocolError,
    Scope,
)

# Few threads keep SQLite's write lock fair; one would wait behind every hint.
THREADS = 4
# Seconds that a body may stall.
PATIENCE = 10
# A page gives its script's request up after 10 s, and sends it again. Working through such
# requests would keep an overloaded server overloaded for good.
LONGEST_IN_LINE = 7
# All bodies in one process together.
MOST_WAITING_BYTES = 64 * 1024 * 1024

Reply = tuple[int, list[tuple[str, str]], bytes]


class Refused(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Gateway:
    def __init__(self, application: WSGIHandler) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="django")
        self._waiting_bytes = 0

    async def __call__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        environ, body = _environ(scope), bytearray()
        try:
            if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
                environ["CONTENT_LENGTH"] = str(await self._read(protocol, environ, body))
            environ["wsgi.input"] = io.BytesIO(body)
            reply = self._threads.submit(self._call, environ, time.monotonic())
            protocol.response_bytes(*await asyncio.wrap_future(reply))
        except Refused as refusal:
            protocol.response_empty(refusal.status, [("connection", "close")])
        finally:
            self._waiting_bytes -= len(body)

    async def _read(self, protocol: HTTPProtocol, environ: dict[str, Any], body: bytearray) -> int:
        """Returns the length. A body past the limit is dropped, and Django says so on a page."""
        limit, length = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, 0
        stated = int(environ.get("CONTENT_LENGTH", 0))
        try:
            async with asyncio.timeout(PATIENCE) as deadline:
                # To its end, as a browser shows no answer before it has sent everything.
                async for chunk in protocol:
                    deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE)
                    length += len(chunk)
                    if max(length, stated) <= limit:
                        body += chunk
                        self._waiting_bytes += len(chunk)
                    if self._waiting_bytes > MOST_WAITING_BYTES and length > 100_000:
                        raise Refused(503)
        except (TimeoutError, ProtocolClosed, ProtocolError):
            raise Refused(408) from None
        # Half of "12 + 34" is another answer.
        if length < stated:
            raise Refused(408)
        return length

    def _call(self, environ: dict[str, Any], arrived_at: float) -> Reply:
        if "HTTP_HX_REQUEST" in environ and time.monotonic() - arrived_at > LONGEST_IN_LINE:
            return 503, [], b""
        started: list[Any] = []
        response = self._application(environ, lambda *line: started.extend(line))  # type: ignore[arg-type]
        try:
            return response.status_code, started[1], b"".join(response)
        finally:
            response.close()


def _environ(scope: Scope) -> dict[str, Any]:
    host, _, port = scope.server.rpartition(":")
    environ: dict[str, Any] = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "wsgi.errors": sys.stderr,
        "wsgi.url_scheme": "http",
    }
    for name, value in scope.headers.items():
        # With an underscore, a header could pose as one that the proxy sets.
        if "_" in name:
            continue
        key = name.upper().replace("-", "_")
        if key in {"CONTENT_LENGTH", "CONTENT_TYPE"}:
            environ[key] = value
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += f"; {value}" if key == "HTTP_COOKIE" else f", {value}"
        else:
            environ[key] = value
    return environ
