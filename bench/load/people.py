"""Simulated pupils and teachers. They ask what the pages' scripts ask, as often as those do."""

import math
import random
import re
import time
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import gevent

from bench.load.tablet import ID, Page, Tablet
from games.arithmetic.printer import show, show_step
from games.arithmetic.solver import solve

# As in tablet.js.
PULSE_SECONDS = 4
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
    acknowledged: Acknowledged = field(default_factory=Acknowledged)


class Pupil:
    def __init__(self, lesson: Lesson, plan: dict[str, Any], seed: int) -> None:
        self.lesson, self.plan, self.rng = lesson, plan, random.Random(seed)
        self.tablet = Tablet(lesson.site)
        self.home = f"/agent/{plan['id']}/"
        self.pulse_at = 0.0
        # The part of the page that polls for news, if there is one.
        self.live: Live | None = None

    def attend(self) -> None:
        home = self.tablet.sign_in(self.plan)
        if self.plan["table"]:
            self.play(self.tablet.send("table page", f"/table/{self.plan['table']}/"))
            home = self.tablet.send("home", self.home)
        while True:
            self.drill(home)
            home = self.tablet.send("home", self.home)

    def wait(self, seconds: float, *, or_for_news: bool = False) -> None:
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            if now >= self.pulse_at:
                self.tablet.send("pulse", "/pulse/")
                self.pulse_at = time.monotonic() + PULSE_SECONDS
            if self.live and now >= self.live.poll_at and self.live.poll() and or_for_news:
                return
            soonest = min(end, self.pulse_at, self.live.poll_at if self.live else end)
            gevent.sleep(max(soonest - time.monotonic(), 0))

    def crack(self, page: Page, address: str, extra: dict[str, Any]) -> tuple[str, Page] | None:
        """Thinks, and taps a way step by step. Returns it with the last reply; None if no way."""
        dice = [int(die) for die in re.findall(r'data-number="\d" value="(\d+)"', page.text)]
        codes = [int(code) for code in re.findall(r"\d+", page.find(r'data-codes="([^"]+)"'))]
        way = next(filter(None, (solve(dice, code) for code in codes)), None)
        steps = [show_step(step) for step in way.steps] or [show(way.calculation)] if way else []
        sends = [", ".join(steps[: count + 1]) for count in range(len(steps))]
        if way and way.steps and self.rng.random() < WRONG_SHARE:
            sends.insert(0, steps[0].replace("= ", "= 1"))
        pause = self.lesson.pace * self.rng.uniform(0.5, 1.5) / (len(sends) + 1)
        self.wait(pause)
        if self.rng.random() < HINT_SHARE:
            hint = page.find(r'hx-post="([^"]+/hint/)"')
            self.tablet.send("hint", hint, extra | {"rung": 1}, htmx=True)
        for text in sends:
            self.wait(pause)
            reply = self.tablet.send(
                "answer", address, extra | {"answer": text, "tapped": 1}, htmx=True
            )
            if not extra and (text == sends[-1] or not text.startswith(steps[0])):
                self.lesson.acknowledged.answers.append((re.search(ID, address)[0], text))
        return (text, reply) if way else None

    def drill(self, home: Page) -> None:
        """The next one that is set, or else free practice of the same kind."""
        is_set = re.search(rf'action="({self.home}drill/{ID}/)"', home.text)
        start = is_set[1] if is_set else f"{self.home}practise/mixed/"
        page = self.tablet.send("next puzzle", start, {"start": 1})
        while "/puzzle/" in page.address:
            _, over = self.crack(page, f"{page.address}answer/", {})
            page = self.tablet.send("next puzzle", over.find(rf'href="(/run/{ID}/)"'))

    def play(self, page: Page, moves: float = math.inf) -> None:
        table = re.search(ID, page.address)[0]
        self.live = live = Live(self.tablet, "table", page)
        while live.every and moves:
            page = live.page
            version = int(page.find(r'id="said-(\d+)"'))
            if made := self.move(page, f"/table/{table}/", {"version": version}):
                text, reply = made
                live.show(reply)
                moves -= 1
                if int(reply.find(r'id="said-(\d+)"')) > version:
                    self.lesson.acknowledged.moves.append((table, version, text))
            else:
                self.wait(3600, or_for_news=True)
        self.live = None

    def move(self, page: Page, table: str, form: dict[str, Any]) -> tuple[str, Page] | None:
        """None if it is someone else's turn."""
        if f"{table}crack/" in page.text:
            cracked = self.crack(page, f"{table}crack/", form)
            return cracked or (
                "give",
                self.tablet.send("move", f"{table}give-up/", form, htmx=True),
            )
        if offered := re.search(r'name="move" value="(roll|keep)"', page.text):
            self.wait(self.lesson.pace / 10)
            form = form | {"move": offered[1]}
            return offered[1], self.tablet.send("move", f"{table}move/", form, htmx=True)
        return None


class Hunter(Pupil):
    """Spends each ticket on Würfelhelden against the computer, and soon leaves for another."""

    def attend(self) -> None:
        self.tablet.sign_in(self.plan)
        while True:
            form = {"occasion": uuid4(), "computers": 1, "level": "easy"}
            page = self.tablet.send("new game", f"{self.home}play/?game=wuerfelhelden", form)
            if "/table/" in page.address:
                table = re.search(ID, page.address)[0]
                self.lesson.acknowledged.seats.append((self.plan["id"], table))
                self.play(page, moves=2)
                self.tablet.send("move", f"/table/{table}/leave/{self.plan['id']}/", {"leave": 1})
            self.wait(self.lesson.pace)


class Live:
    def __init__(self, tablet: Tablet, name: str, page: Page) -> None:
        self.tablet, self.name = tablet, name
        self.show(page)

    def show(self, page: Page) -> None:
        self.page = page
        source, stamp = page.find(r'data-live="([^"]+)"'), page.find(r'data-stamp="([^"]+)"')
        self.address = f"{source}?stamp={stamp}"
        self.every = int(page.find(r'data-every="(\d+)"')) / 1000
        self.poll_at = time.monotonic() + self.every

    def poll(self) -> bool:
        reply = self.tablet.send(f"{self.name} poll", self.address, htmx=True)
        self.poll_at = time.monotonic() + self.every
        if reply.status == 200:
            self.show(reply)
        return reply.status == 200


class Teacher:
    def __init__(self, lesson: Lesson, classroom: dict[str, Any]) -> None:
        self.lesson, self.classroom = lesson, classroom
        self.tablet = Tablet(lesson.site)
        self.pages = f"/teach/class/{classroom['id']}/"

    def open_lesson(self) -> Live:
        self.tablet.sign_in_teacher(self.classroom)
        return Live(self.tablet, "lesson", self.tablet.send("lesson page", f"{self.pages}lesson/"))

    def watch(self) -> None:
        live = self.open_lesson()
        while True:
            gevent.sleep(live.every)
            live.poll()

    def grant_tickets(self, pupils: list[str]) -> None:
        self.tablet.sign_in_teacher(self.classroom)
        while True:
            for pupil in pupils:
                form = {"pupil": pupil, "count": 1, "occasion": str(uuid4())}
                self.tablet.send("grant", f"{self.pages}rewards/grant/", form)
                self.lesson.acknowledged.grants.append((pupil, form["occasion"]))
            gevent.sleep(self.lesson.pace)
