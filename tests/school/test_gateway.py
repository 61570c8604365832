"""What the real web server does with requests that a test client cannot send."""

import re
import socket
from contextlib import ExitStack

import pytest
from django.urls import reverse

from practice.models import Attempt
from school.gateway import THREADS


@pytest.fixture
def site(serve):
    return serve("--processes", "1")


def test_broken_requests_hold_nobody_up_and_change_nothing(site, as_mia, puzzles, over_http):
    tablet = over_http(as_mia, site)
    address = reverse("practice:answer", args=[puzzles[0].uid])
    whole = tablet.build_request("POST", address, data={"answer": "12+34"})
    head = b"".join(b"%s: %s\r\n" % header for header in whole.headers.raw)
    cut_off = b"POST %s HTTP/1.1\r\n%s\r\n%s" % (address.encode(), head, whole.content[:-1])

    with ExitStack() as open_lines:

        def send(raw):
            line = socket.create_connection(("127.0.0.1", site.port), timeout=60)
            open_lines.enter_context(line).sendall(raw)
            return line

        stalled = [send(cut_off) for _ in range(2 * THREADS)]
        send(cut_off).shutdown(socket.SHUT_WR)
        for odd in (
            b"GET /\xff%ff%00?\xc3\xa9=%ff HTTP/1.1\r\nHost: school\r\n",
            b"GET /%ff%00?\xc3\xa9=%ff HTTP/1.1\r\nHost: school\r\n",
            b"GET /join/ HTTP/1.1\r\nHost: school\r\nCookie: a=\xff\xfe\r\nCookie: b=1\r\n",
            b"GET /join/ HTTP/1.1\r\nHost: \xc3\xa9\r\n",
            b"GET /join/ HTTP/1.0\r\n",
            b"OPTIONS * HTTP/1.1\r\nHost: school\r\n",
            b"POST /join/ HTTP/1.1\r\nHost: school\r\nContent-Length: many\r\n",
        ):
            assert send(odd + b"\r\n").recv(12)[9:] in {b"200", b"400", b"404"}, odd

        for content in (b"x" * 20_000_000, iter([b"x" * 1_000_000] * 20)):
            huge = tablet.post(address, content=content)
            assert huge.status_code == 413
            assert "5 MB" in huge.text
        assert {line.recv(12) for line in stalled} == {b"HTTP/1.1 408"}

    assert not Attempt.objects.exists()
    assert tablet.send(whole).status_code == 200
    assert Attempt.objects.get().answer == "12+34"
    assert re.findall(r"ERROR (\S+):", site.output) == ["django.security.DisallowedHost"]
