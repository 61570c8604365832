"""Sends prepared requests as fast as they are answered."""

import asyncio
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median
from typing import Any

import uvloop

from bench.load.school import School
from bench.load.tablet import Tablet, Unexpected

CONNECTIONS = 16
ROUNDS = 7


@dataclass(frozen=True)
class Request:
    address: str
    cookies: dict[str, str]
    form: Any = None
    status: int = 200
    reply_has: str = ""


@dataclass(frozen=True)
class Speed:
    per_second: float
    # Of the server and its database together.
    cpu_ms: float

    def __str__(self) -> str:
        return f"{self.per_second:6.0f} a second, {self.cpu_ms:5.2f} ms of CPU each"


def flood(school: School, requests: Iterator[Request], count: int) -> Speed:
    batch = list(islice(requests, count))
    waiting = iter(batch)

    async def send_some() -> None:
        tablet = Tablet(school.site.url)
        for request in waiting:
            tablet.cookies |= request.cookies
            reply = await tablet.send_once("flood", request.address, request.form, htmx=True)
            if reply.status != request.status or request.reply_has not in reply.text:
                raise Unexpected(f"{request.address} answered {reply.status}: {reply.text[:300]}")
        await tablet.close()

    async def send_all() -> None:
        await asyncio.gather(*(send_some() for _ in range(CONNECTIONS)))

    cpu, began = school.cpu_seconds(), time.perf_counter()
    uvloop.run(send_all())
    seconds = time.perf_counter() - began
    return Speed(len(batch) / seconds, (school.cpu_seconds() - cpu) * 1000 / len(batch))


def in_turns(**floods: Callable[[], Speed]) -> dict[str, Speed]:
    """Medians of rounds that take turns, so that a noisy machine slows all alike."""
    _warm_up, *rounds = [{name: run() for name, run in floods.items()} for _ in range(ROUNDS + 1)]
    speeds = {
        name: Speed(
            median(round[name].per_second for round in rounds),
            median(round[name].cpu_ms for round in rounds),
        )
        for name in floods
    }
    for name, speed in speeds.items():
        print(f"{name.replace('_', ' '):14}{speed}")
    return speeds


def answers(school: School) -> Iterator[Request]:
    """Whole drills, 60 pupils at a time. One puzzle in four gets a wrong answer first."""
    pupils = school.pupils
    for first in range(0, len(pupils), 60):
        for position in range(len(pupils[0]["puzzles"])):
            group = pupils[first : first + 60]
            for answer, those in (("wrong", group[position % 4 :: 4]), ("right", group)):
                for pupil in those:
                    puzzle = pupil["puzzles"][position]
                    yield Request(
                        f"/puzzle/{puzzle['id']}/answer/",
                        {"tablet": pupil["tablet"]},
                        {"answer": puzzle[answer]},
                        reply_has="Cracked!" if answer == "right" else "",
                    )
