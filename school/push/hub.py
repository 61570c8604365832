"""The open connections of one web process, and who among them is told of which change."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from aiohttp import WSCloseCode, web

from classrooms.bus import Announcement
from school.push.timers import Timers

# Seconds. Proxies close a silent line, and a page takes silence for a cut one.
HEARTBEAT = 20
# A tablet that does not answer a ping in half this time is asleep or gone.
PING_EVERY = 60
# So many of Django's threads admit tabs. One is left for those who are working.
ADMITTED_AT_ONCE = 3
# Closes a connection that Django no longer allows. push.js then asks where to go.
REFUSED = 4403

# Asks a view of school/push/views.py, and gives its status and body.
Ask = Callable[[], Awaitable[tuple[int, bytes]]]


@dataclass(eq=False, slots=True)
class Tab:
    socket: web.WebSocketResponse
    ask: Ask
    news: dict[str, Any] | None = None
    watched: frozenset[str] = frozenset()
    check_on: frozenset[str] = frozenset()
    check_at: float = 0
    # Each topic that changed since the tab was last told, with its revision if it has one.
    untold: dict[str, int | None] = field(default_factory=dict)
    stirred: asyncio.Event = field(default_factory=asyncio.Event)

    def note(self, change: Announcement) -> None:
        known = self.untold.get(change.topic, 0)
        unknown = known is None or change.revision is None
        self.untold[change.topic] = None if unknown else max(known or 0, change.revision or 0)
        self.stirred.set()


class Hub:
    def __init__(self, threads: Executor) -> None:
        self._tabs: dict[str, set[Tab]] = {}
        self._timers = Timers(threads, self._tabs.__contains__)
        self._admission = asyncio.Semaphore(ADMITTED_AT_ONCE)
        # What changes while Django is checking a tab, whose topics are not known yet.
        self._meanwhile: dict[Tab, list[Announcement]] = {}

    def hear(self, change: Announcement) -> None:
        for changes in self._meanwhile.values():
            changes.append(change)
        for tab in self._tabs.get(change.topic, ()):
            tab.note(change)
        if change.due:
            self._timers.set(change.topic, change.due)

    def missed_some(self) -> None:
        for tab in self._all():
            tab.untold |= dict.fromkeys(tab.watched)
            tab.check_at = 0
            tab.stirred.set()

    async def close(self) -> None:
        sockets = [tab.socket for tab in self._all() if tab.socket.prepared]
        await asyncio.gather(*(one.close(code=WSCloseCode.GOING_AWAY) for one in sockets))

    async def serve(self, request: web.BaseRequest, ask: Ask) -> web.StreamResponse:
        # Pages send nothing, and compression would cost each connection 300 KB.
        socket = web.WebSocketResponse(
            heartbeat=PING_EVERY, compress=False, max_msg_size=128, timeout=1
        )
        tab = Tab(socket, ask)
        try:
            async with self._admission:
                status = await self._check(tab) if request.transport else 408
            if status != 200 or not request.transport:
                return web.Response(status=503 if status >= 500 else 403)
            await socket.prepare(request)
            telling = asyncio.create_task(self._keep_telling(tab))
            try:
                # Answers pings, and returns when either side closes.
                await socket.receive()
            finally:
                telling.cancel()
            return socket
        finally:
            self._subscribe(tab, frozenset(), frozenset())

    async def _check(self, tab: Tab) -> int:
        meanwhile = self._meanwhile.setdefault(tab, [])
        try:
            status, body = await tab.ask()
        finally:
            del self._meanwhile[tab]
        if status == 200:
            grant = json.loads(body)
            tab.news = grant["news"]
            # A little late, so that what was to end has ended, and not all tabs at one moment.
            tab.check_at = time.monotonic() + grant["check_in"] + random.uniform(0.05, 0.5)
            self._subscribe(tab, frozenset(grant["watched"]), frozenset(grant["check_on"]))
            for change in [*(Announcement(*table) for table in grant["tables"]), *meanwhile]:
                if tab in self._tabs.get(change.topic, ()):
                    tab.note(change)
                    if change.due:
                        self._timers.set(change.topic, change.due)
        return status

    async def _keep_telling(self, tab: Tab) -> None:
        with suppress(ConnectionError):
            await tab.socket.send_json({"news": tab.news})
            while (status := await self._tell_next(tab)) == 200:
                pass
            await tab.socket.close(code=WSCloseCode.TRY_AGAIN_LATER if status >= 500 else REFUSED)

    async def _tell_next(self, tab: Tab) -> int:
        """Waits for a change, a check or a heartbeat. Returns what Django says of the tab."""
        with suppress(TimeoutError):
            async with asyncio.timeout(min(HEARTBEAT, tab.check_at - time.monotonic())):
                await tab.stirred.wait()
        tab.stirred.clear()
        untold, tab.untold = tab.untold, {}
        news, status = tab.news, 200
        if tab.check_at <= time.monotonic():
            async with self._admission:
                status = await self._check(tab)
        elif not tab.check_on.isdisjoint(untold):
            status = await self._check(tab)
        if status == 200:
            messages: list[dict[str, Any]] = [] if tab.news == news else [{"news": tab.news}]
            for topic in tab.watched.intersection(untold):
                messages.append({"changed": topic, "revision": untold[topic]})
            for message in messages or [{}]:
                await tab.socket.send_json(message)
        return status

    def _subscribe(self, tab: Tab, watched: frozenset[str], check_on: frozenset[str]) -> None:
        before, after = tab.watched | tab.check_on, watched | check_on
        tab.watched, tab.check_on = watched, check_on
        for topic in after - before:
            self._tabs.setdefault(topic, set()).add(tab)
        for topic in before - after:
            self._tabs[topic].remove(tab)
            if not self._tabs[topic]:
                del self._tabs[topic]
                self._timers.cancel(topic)

    def _all(self) -> set[Tab]:
        return {tab for tabs in self._tabs.values() for tab in tabs}
