"""One browser, on Locust's client. Import this first: Locust patches the standard library."""

import logging
import re
from dataclasses import dataclass
from typing import Any

import gevent
from locust import FastHttpUser, events
from locust.env import Environment
from locust.stats import RequestStats

# As in site.js.
OUTAGE = {0, 408, 502, 503, 504}
RETRY_SECONDS = 1.5
MOST_TRIES = 100
ID = r"[0-9a-f]{8}-[0-9a-f-]{27}"
CSRF = "t" * 32

logging.getLogger("locust").setLevel(logging.ERROR)
environment = Environment(events=events)
stats: RequestStats = environment.create_local_runner().stats


class Unexpected(Exception):
    pass


@dataclass(frozen=True)
class Page:
    address: str
    status: int
    text: str
    headers: Any

    def find(self, pattern: str) -> str:
        if found := re.search(pattern, self.text):
            return found[1]
        raise Unexpected(f"{re.sub(ID, '…', self.address)} ({self.status}) has no {pattern}")


class Tablet(FastHttpUser):
    abstract = True
    concurrency = 1
    network_timeout = connection_timeout = 60

    def __init__(self, site: str) -> None:
        self.host = site
        super().__init__(environment)
        # The standard library's jar would cost as much as the server's answer to a poll.
        self.client.client.cookiejar = None
        self.cookies = {"csrftoken": CSRF}

    def send(self, name: str, address: str, form: Any = None, *, htmx: bool = False) -> Page:
        """Tries again during an outage, and follows redirects. Each request counts under `name`."""
        for _ in range(MOST_TRIES):
            page = self.send_once(name, address, form, htmx=htmx)
            if page.status not in OUTAGE:
                break
            gevent.sleep(RETRY_SECONDS)
        if page.status == 302:
            return self.send(name, page.headers["Location"])
        if page.status not in {200, 204}:
            raise Unexpected(f"{re.sub(ID, '…', address)} answered {page.status}")
        return page

    def send_once(self, name: str, address: str, form: Any = None, *, htmx: bool = False) -> Page:
        headers = {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        if htmx:
            headers["HX-Request"] = "true"
        method = "GET" if form is None else "POST"
        reply = self.client.request(
            method, address, name=name, data=form, headers=headers, allow_redirects=False
        )
        try:
            text = (reply.content or b"").decode(errors="replace")
        except Exception:  # whatever a reply that was cut off raises
            return Page(address, 0, "", {})
        for cookie in reply.headers.getlist("Set-Cookie") if reply.status_code else ():
            key, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[key] = value
        return Page(address, reply.status_code, text, reply.headers)

    def sign_in(self, pupil: dict[str, Any]) -> Page:
        self.send("sign in", "/join/")
        self.send("sign in", "/join/", {"code": pupil["code"]})
        self.send("sign in", f"/who/{pupil['id']}/")
        return self.give_secret(pupil)

    def give_secret(self, pupil: dict[str, Any]) -> Page:
        """Returns the pupil's home page."""
        home = self.send("sign in", f"/who/{pupil['id']}/", {"secret": pupil["secret"]})
        if pupil["id"] not in home.address or "/who/" in home.address:
            raise Unexpected("a pupil was not let in")
        return home

    def sign_in_teacher(self, classroom: dict[str, Any]) -> None:
        self.send("teacher signs in", "/teach/sign-in/", classroom["teacher"])
