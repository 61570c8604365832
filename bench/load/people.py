"""Simulated pupils and teachers. tests/browser/test_load_tool.py compares them with real pages."""

import asyncio
import math
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from bench.load.tablet import ID, Page, Stats, Tablet, Unexpected
from games.arithmetic.printer import show, show_step
from games.arithmetic.solver import solve

HINT_SHARE = 0.2
WRONG_SHARE = 0.25


@dataclass
class Acknowledged:
    """What the server said it had taken."""

    answers: list[tuple[str, str]] = field(default_factory=list)
    moves: list[tuple[str, int, str]] = field(default_factory=list)
    grants: list[tuple[str, str]] = field(default_factory=list)
    seats: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class Lesson:
    site: str
    # Seconds from seeing a roll to answering it, on average.
    pace: float
    stats: Stats = field(default_factory=Stats)
    acknowledged: Acknowledged = field(default_factory=Acknowledged)
    # When each move and each class's pause was sent, and the milliseconds until others saw it.
    sent_at: dict[object, tuple[float, object]] = field(default_factory=dict)
    moves_seen: list[float] = field(default_factory=list)
    pauses_seen: list[float] = field(default_factory=list)

    def note_sent(self, what: object, by: object) -> None:
        self.sent_at[what] = time.perf_counter(), by

    def note_seen(self, what: object, by: object, among: list[float]) -> None:
        at, sender = self.sent_at.get(what, (0, by))
        if sender is not by:
            among.append((time.perf_counter() - at) * 1000)


def version_on(page: Page) -> int:
    return int(page.find(r'id="said-(\d+)"'))


class Pupil:
    def __init__(self, lesson: Lesson, plan: dict[str, Any], seed: int) -> None:
        self.lesson, self.plan, self.rng = lesson, plan, random.Random(seed)
        self.tablet = Tablet(lesson.site, lesson.stats)
        self.tablet.on_pause = lambda: lesson.note_seen(plan["code"], self, lesson.pauses_seen)
        self.home = f"/agent/{plan['id']}/"
        self.hint_share, self.wrong_share = HINT_SHARE, WRONG_SHARE

    async def attend(self) -> None:
        await self.tablet.sign_in(self.plan)
        await self.tablet.connected.wait()
        if self.plan["table"]:
            await self.play(await self.tablet.open("table", f"/table/{self.plan['table']}/"))
            await self.glance_at("home", self.home)
        for drill in self.plan["drills"]:
            await self.drill(drill)
        while True:
            await self.drill(self.plan["drills"][-1], again="")

    async def drill(self, drill: str, **form: str) -> None:
        page = await self.tablet.open("start", f"{self.home}drill/{drill}/", form or {"go": ""})
        while 'data-number="' in page.text:
            _, page = await self.crack(page, {})
        if "/run/" not in page.address:
            await self.glance_at("result", page.find(rf'href="(/run/{ID}/)"'))
        await self.glance_at("home", self.home)

    async def glance_at(self, name: str, address: str) -> None:
        """Stays until the page has connected and caught up, as it would under a child's eyes."""
        await self.tablet.open(name, address)
        await self.tablet.connected.wait()
        await asyncio.sleep(self.lesson.pace / 100)

    async def post(self, name: str, address: str, form: dict[str, Any]) -> Page:
        if self.tablet.live and address.startswith("/table/"):
            return await self.tablet.live.post(name, address, form)
        return await self.tablet.send(name, address, form, htmx=True)

    async def crack(self, page: Page, at_table: dict[str, Any]) -> tuple[str, Page] | None:
        """Thinks, and taps a way step by step. Returns it with the last reply; None if no way."""
        dice = [int(die) for die in re.findall(r'data-number="\d" value="(\d+)"', page.text)]
        codes = [int(code) for code in re.findall(r"\d+", page.find(r'data-codes="([^"]+)"'))]
        way = next(filter(None, (solve(dice, code) for code in codes)), None)
        steps = [show_step(step) for step in way.steps] or [show(way.calculation)] if way else []
        taps = ["; ".join(steps[: count + 1]) for count in range(len(steps))]
        if way and way.steps and self.rng.random() < self.wrong_share:
            taps.insert(0, steps[0].replace("= ", "= 1"))
        base = page.find(r'hx-post="([^"]+/)(?:answer|crack)/"')
        answer = base + ("crack/" if at_table else "answer/")

        thought = self.lesson.pace * self.rng.uniform(0.5, 1.5) / (len(taps) + 1)
        await asyncio.sleep(thought)
        if hinted := self.rng.random() < self.hint_share:
            await self.post("hint", base + "hint/", at_table | {"rung": 1, "answer": ""})
        for text in taps:
            await asyncio.sleep(thought)
            form = at_table | {"answer": text, "tapped": 1}
            if text == taps[-1] or not text.startswith(steps[0]):
                if at_table and text == taps[-1]:
                    self.note_move(at_table)
                reply = await self.post("answer", answer, form)
                if not at_table:
                    self.lesson.acknowledged.answers.append((re.search(ID, base)[0], text))
                continue
            # The pad has confirmed this step itself.
            if at_table:
                await self.post("step", base + "steps/", form)
            if hinted:
                await self.post("hint follows", base + "hint/", form)
        return (text, reply) if way else None

    def note_move(self, form: dict[str, Any]) -> None:
        self.lesson.note_sent((self.table, form["version"] + 1), self)

    def note_redraw(self, page: Page) -> None:
        if (version := version_on(page)) > self.version:
            self.lesson.note_seen((self.table, version), self, self.lesson.moves_seen)
        self.version = version

    async def play(self, page: Page, moves: float = math.inf) -> None:
        self.table, self.version = re.search(ID, page.address)[0], version_on(page)
        live = self.tablet.live
        live.on_redraw = self.note_redraw
        trying: asyncio.Task[None] | None = None
        while moves and 'data-status="playing"' in live.page.text:
            live.redrawn.clear()
            version = version_on(live.page)
            if made := await self.move(live.page, f"/table/{self.table}/", {"version": version}):
                text, reply = made
                moves -= 1
                if version_on(reply) > version:
                    self.lesson.acknowledged.moves.append((self.table, version, text))
            else:
                if 'data-roll="' in live.page.text and (trying is None or trying.done()):
                    trying = asyncio.create_task(self.try_roll(live.page))
                    # It ends with the pupil, also when the benchmark cancels them.
                    asyncio.current_task().add_done_callback(lambda _, one=trying: one.cancel())
                await live.redrawn.wait()
        if trying:
            trying.cancel()

    async def try_roll(self, page: Page) -> None:
        """While a classmate plays. The pad confirms the steps itself, and sends the whole way."""
        table = page.find(rf'data-live="(/table/{ID}/)')
        shown = page.text[page.text.index('data-roll="') :].partition('id="steps-')[0]
        dice = [int(die) for die in re.findall(r"<b>(\d+)</b>", shown)]
        codes = [int(code) for code in re.findall(r'code-tile">(\d+)', shown)]
        way = next(filter(None, (solve(dice, code) for code in codes)), None)
        await asyncio.sleep(self.lesson.pace * self.rng.uniform(0.5, 1.5))
        if way and len(dice) > 1 and 'id="try"' in self.tablet.live.page.text:
            text = "; ".join(map(show_step, way.steps)) or show(way.calculation)
            form = {"version": version_on(page), "answer": text, "tapped": 1, "covered": 1}
            with suppress(Unexpected):
                await self.post("answer", f"{table}try/", form)

    async def move(self, page: Page, table: str, form: dict[str, Any]) -> tuple[str, Page] | None:
        """None if it is someone else's turn."""
        if f"{table}crack/" in page.text:
            if cracked := await self.crack(page, form):
                return cracked
            self.note_move(form)
            return "give", await self.post("move", f"{table}give-up/", form)
        if 'id="turn-over"' in page.text:
            await asyncio.sleep(self.lesson.pace / 10)
            self.note_move(form)
            return "give", await self.post("move", f"{table}give-up/", form)
        if offered := re.search(r'name="move" value="(roll|keep)"', page.text):
            await asyncio.sleep(self.lesson.pace / 10)
            self.note_move(form)
            return offered[1], await self.post("move", f"{table}move/", form | {"move": offered[1]})
        return None


class Hunter(Pupil):
    """Spends each ticket on Würfelhelden against the computer, and soon leaves for another."""

    async def attend(self) -> None:
        await self.tablet.sign_in(self.plan)
        while True:
            form = {"occasion": str(uuid4()), "computers": 1, "level": "easy"}
            page = await self.tablet.open("new game", f"{self.home}play/?game=wuerfelhelden", form)
            if "/table/" in page.address:
                table = re.search(ID, page.address)[0]
                self.lesson.acknowledged.seats.append((self.plan["id"], table))
                await self.play(page, moves=2)
                await self.tablet.open(
                    "leave", f"/table/{table}/leave/{self.plan['id']}/", {"": ""}
                )
            await asyncio.sleep(self.lesson.pace)


class Teacher:
    def __init__(self, lesson: Lesson, classroom: dict[str, Any]) -> None:
        self.lesson, self.classroom = lesson, classroom
        self.tablet = Tablet(lesson.site, lesson.stats)
        self.pages = f"/teach/class/{classroom['id']}/"

    async def attend(self) -> None:
        """Watches the live lesson."""
        await self.tablet.sign_in_teacher(self.classroom)
        await self.tablet.open("lesson", f"{self.pages}lesson/")
        await asyncio.Event().wait()

    async def pause(self, seconds: float) -> None:
        form = {"next": f"{self.pages}lesson/"}
        self.lesson.note_sent(self.classroom["pupils"][0]["code"], self)
        await self.tablet.open("lesson", f"{self.pages}pause/", form)
        await asyncio.sleep(seconds)
        await self.tablet.open("lesson", f"{self.pages}pause/", form | {"resume": 1})

    async def grant_tickets(self, pupils: list[str]) -> None:
        await self.tablet.sign_in_teacher(self.classroom)
        while True:
            for pupil in pupils:
                form = {"pupil": pupil, "count": 1, "occasion": str(uuid4())}
                await self.tablet.open("grant", f"{self.pages}rewards/grant/", form)
                self.lesson.acknowledged.grants.append((pupil, form["occasion"]))
            await asyncio.sleep(self.lesson.pace)
