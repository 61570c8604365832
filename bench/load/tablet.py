"""One browser tab: it asks, follows redirects and tries again as the site's scripts do."""

import asyncio
import html
import json
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import aiohttp

# As in site.js and push.js.
OUTAGE = {0, 408, 502, 503, 504}
RETRY_SECONDS = 1.5
RECONNECT_SECONDS = (0.5, 5)
MOST_TRIES = 100
PAUSED = 423
ID = r"[0-9a-f]{8}-[0-9a-f-]{27}"
CSRF = "t" * 32
NEWEST = float("inf")


class Unexpected(Exception):
    pass


@dataclass
class Stats:
    # Milliseconds, by the name of the request.
    times: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    failures: Counter[str] = field(default_factory=Counter)

    @property
    def all_times(self) -> list[float]:
        return [each for times in self.times.values() for each in times]


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))] if values else NEWEST


@dataclass(frozen=True)
class Page:
    address: str
    status: int
    text: str
    headers: Any

    def find(self, pattern: str) -> str:
        if found := re.search(pattern, self.text):
            return html.unescape(found[1])
        raise Unexpected(f"{re.sub(ID, '…', self.address)} ({self.status}) has no {pattern}")


class Tablet:
    def __init__(self, site: str, stats: Stats | None = None) -> None:
        self.site, self.stats = site, stats or Stats()
        self.cookies = {"csrftoken": CSRF}
        self._session = aiohttp.ClientSession(
            site,
            connector=aiohttp.TCPConnector(keepalive_timeout=70),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=60),
        )
        self.live: Live | None = None
        self._line: asyncio.Task[None] | None = None
        self.connected, self.unpaused = asyncio.Event(), asyncio.Event()
        self.unpaused.set()
        self.on_pause: Callable[[], None] = lambda: None

    async def close(self) -> None:
        self._hang_up()
        await self._session.close()

    def _headers(self) -> dict[str, str]:
        return {"Cookie": "; ".join(map("=".join, self.cookies.items())), "Origin": self.site}

    async def send_once(
        self, name: str, address: str, form: Any = None, *, htmx: bool = False
    ) -> Page:
        headers = self._headers() | {"Accept-Encoding": "gzip"}
        headers["X-CSRFToken"] = self.cookies["csrftoken"]
        if htmx:
            headers["HX-Request"] = "true"
        method, began = "GET" if form is None else "POST", time.perf_counter()
        try:
            async with self._session.request(
                method, address, data=form, headers=headers, allow_redirects=False
            ) as reply:
                text = (await reply.read()).decode(errors="replace")
            page = Page(address, reply.status, text, reply.headers)
            self.cookies |= {key: cookie.coded_value for key, cookie in reply.cookies.items()}
        except (aiohttp.ClientError, TimeoutError):
            page = Page(address, 0, "", {})
        self.stats.times[name].append((time.perf_counter() - began) * 1000)
        if page.status not in {200, 204, 302, PAUSED}:
            self.stats.failures[f"{name}: {page.status}"] += 1
        return page

    async def send(self, name: str, address: str, form: Any = None, *, htmx: bool = False) -> Page:
        """Each request counts under `name`. A child taps again once a pause is over."""
        for _ in range(MOST_TRIES):
            await self.unpaused.wait()
            page = await self.send_once(name, address, form, htmx=htmx)
            if page.status not in OUTAGE | {PAUSED}:
                break
            await asyncio.sleep(RETRY_SECONDS)
        if page.status == 302:
            return await self.send(name, page.headers["Location"])
        if page.status not in {200, 204}:
            raise Unexpected(f"{re.sub(ID, '…', address)} answered {page.status}")
        return page

    async def open(self, name: str, address: str, form: Any = None) -> Page:
        """Goes to another page, which has a connection of its own."""
        await self.unpaused.wait()
        self._hang_up()
        page = await self.send(name, address, form)
        topics = {
            word for each in re.findall(r'data-watch="([^"]*)"', page.text) for word in each.split()
        }
        self.live = Live(self, name, page) if topics else None
        if topics or 'id="pause"' in page.text:
            line = page.find(r'data-push="([^"]+)"') + "?watch=" + ",".join(sorted(topics))
            self._line = asyncio.create_task(self._listen(line))
        return page

    def _hang_up(self) -> None:
        self.connected.clear()
        for task in (self._line, self.live and self.live.task):
            if task:
                task.cancel()

    async def _listen(self, address: str) -> None:
        while True:
            began = time.perf_counter()
            try:
                async with self._session.ws_connect(address, headers=self._headers()) as socket:
                    async for message in socket:
                        if not self.connected.is_set():
                            self.stats.times["connect"].append((time.perf_counter() - began) * 1000)
                        self._heard(json.loads(message.data))
            except (aiohttp.ClientError, TimeoutError, TypeError):
                pass
            self.connected.clear()
            self.stats.failures["connection lost"] += 1
            await asyncio.sleep(random.uniform(*RECONNECT_SECONDS))

    def _heard(self, message: dict[str, Any]) -> None:
        if "news" in message and message["news"].get("paused"):
            self.unpaused.clear()
            self.on_pause()
        elif "news" in message:
            self.unpaused.set()
        if self.live and not self.connected.is_set():
            self.live.want(NEWEST)
        elif self.live and "changed" in message:
            self.live.want(message["revision"] or NEWEST)
        self.connected.set()

    async def sign_in(self, pupil: dict[str, Any]) -> Page:
        await self.open("sign in", "/join/")
        await self.open("sign in", "/join/", {"code": pupil["code"]})
        await self.open("sign in", f"/who/{pupil['id']}/")
        return await self.give_secret(pupil)

    async def give_secret(self, pupil: dict[str, Any]) -> Page:
        """Returns the pupil's home page."""
        home = await self.open("sign in", f"/who/{pupil['id']}/", {"secret": pupil["secret"]})
        if pupil["id"] not in home.address or "/who/" in home.address:
            raise Unexpected("a pupil was not let in")
        return home

    async def sign_in_teacher(self, classroom: dict[str, Any]) -> None:
        await self.open("teacher signs in", "/teach/sign-in/", classroom["teacher"])


class Live:
    """The part of a page that is fetched again when the server says so, as in live.js."""

    def __init__(self, tablet: Tablet, name: str, page: Page) -> None:
        self.tablet, self.name = tablet, f"{name} update"
        self.wanted, self.sending = 0.0, 0
        self._stirred, self.redrawn = asyncio.Event(), asyncio.Event()
        self.on_redraw: Callable[[Page], None] = lambda page: None
        self.show(page)
        self.task = asyncio.create_task(self._keep_up())

    def show(self, page: Page) -> None:
        self.revision = page.find(r'data-revision="([^"]*)"')
        if "data-parts" not in page.text:
            self.page, self.source = page, page.find(r'data-live="([^"]+)"')
            gap = re.search(r'data-gap="(\d+)"', page.text)
            self.gap = int(gap[1]) / 1000 if gap else 0
            self.on_redraw(page)
            self.redrawn.set()

    def want(self, revision: float) -> None:
        self.wanted = max(self.wanted, revision)
        self._stirred.set()

    def _is_behind(self, revision: float) -> bool:
        return revision > (int(self.revision) if self.revision.isdigit() else 0)

    async def post(self, name: str, address: str, form: dict[str, Any]) -> Page:
        """From inside the part. What the tab changes itself comes with the answer."""
        self.sending += 1
        reply = await self.tablet.send(name, address, form, htmx=True)
        self.sending -= 1
        if "Live-Update" in reply.headers:
            if int(reply.find(r'data-revision="(\d+)"')) >= int(self.revision):
                self.show(reply)
        elif reply.headers.get("Live-Revision") == str(int(self.revision) + 1):
            self.revision = reply.headers["Live-Revision"]
        self._stirred.set()
        return reply

    async def _keep_up(self) -> None:
        while await self._stirred.wait():
            self._stirred.clear()
            await self.tablet.unpaused.wait()
            if self.sending or not self._is_behind(self.wanted):
                continue
            shown, self.wanted = self.revision, 0
            address = f"{self.source}{'&' if '?' in self.source else '?'}stamp={shown}"
            with suppress(Unexpected):
                reply = await self.tablet.send(self.name, address, htmx=True)
                if reply.status == 200 and self.revision != shown:
                    self.want(NEWEST)
                elif reply.status == 200:
                    self.show(reply)
            await asyncio.sleep(self.gap)
