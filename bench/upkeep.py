"""How long a class waits during erasure, backup, rebuild and import.

python -m bench.upkeep [--large] [--attempts N]
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from statistics import median
from typing import Any

import uvloop

from bench.load.school import School, conclude, made_up_school, options
from bench.load.tablet import ID, Tablet, Unexpected

MOST_MS = 250
CLASSES, SIZE, ATTEMPTS_EACH = 3, 25, 6000
IMPORTED_CLASSES = 40
# Often enough that no long lock can fall between two answers.
TABLETS, SECONDS_BETWEEN = 3, 0.1


class Lesson:
    """The first class. Its pupils practise without end, and only their answers are timed."""

    def __init__(self, school: School) -> None:
        self.pupils = school.plan["classes"][0]["pupils"]
        self.tablets = [Tablet(school.site.url) for _ in range(TABLETS)]
        self.times: list[float] = []

    async def during(self, job: Awaitable[object]) -> list[float]:
        self.times = []
        running = asyncio.ensure_future(job)
        await asyncio.gather(*(self._answer(place, running) for place in range(TABLETS)))
        await running
        return self.times

    async def _answer(self, place: int, job: asyncio.Future[Any]) -> None:
        tablet, pupil = self.tablets[place], self.pupils[-1 - place]
        tablet.cookies["tablet"] = pupil["tablet"]
        while not job.done():
            start = f"/agent/{pupil['id']}/practise/mixed/"
            page = await tablet.send("start", start, {"start": 1})
            puzzle = page.find(rf'hx-post="(/puzzle/{ID}/)')
            for action, form in ("answer/", {"answer": "1 + 1 = 3"}), ("give-up/", {"skip": 1}):
                await asyncio.sleep(SECONDS_BETWEEN)
                began = time.perf_counter()
                await tablet.send("answer", puzzle + action, form, htmx=True)
                self.times.append((time.perf_counter() - began) * 1000)
        if tablet.stats.failures:
            raise Unexpected(dict(tablet.stats.failures))


async def command(school: School, *arguments: object) -> None:
    line = [sys.executable, "-m", "django", *map(str, arguments)]
    process = await asyncio.create_subprocess_exec(
        *line, stdout=asyncio.subprocess.DEVNULL, **school.site.how
    )
    if await process.wait():
        raise Unexpected(f"{arguments[0]} failed")


async def erase(school: School, number: int, *, whole_class: bool) -> None:
    """Through the teacher's pages, until the last row has gone."""
    classroom, teacher = school.plan["classes"][number], Tablet(school.site.url)
    await teacher.send("sign in", "/teach/sign-in/", classroom["teacher"])
    pages = f"/teach/class/{classroom['id']}/"
    if whole_class:
        await teacher.send("archive", pages + "archive/", {"archive": 1})
    else:
        pages = f"/teach/pupil/{classroom['pupils'][0]['id']}/"
    (await teacher.send("erase", pages + "erase/", {"sure": "on"})).find(r"(\d+) pupils? erased")
    await teacher.close()
    await asyncio.to_thread(school.inside, "audit", "wait_for_erasure")


async def erase_during_backup(school: School) -> None:
    folder = school.site.folder / "second"
    folder.mkdir()
    backup = asyncio.ensure_future(command(school, "backup", folder / "backup.zip"))
    while not (backup.done() or any(folder.iterdir())):
        await asyncio.sleep(0.05)
    await asyncio.gather(backup, erase(school, 1, whole_class=False))


async def import_school(school: School) -> None:
    rows = [f"Pupil{n},Number{c},New {c}" for c in range(IMPORTED_CLASSES) for n in range(SIZE)]
    file = school.site.folder / "list.csv"
    file.write_text("\n".join(["First name,Last name,Class", *rows]), encoding="utf-8")
    await command(school, "import_roster", file, "--teacher", "Teacher 1")


async def measure(school: School) -> list[tuple[str, bool]]:
    jobs: dict[str, Callable[[], Awaitable[object]]] = {
        "nothing": lambda: asyncio.sleep(5),
        "backup": lambda: command(school, "backup", school.site.folder / "backup.zip"),
        "rebuild_tallies": lambda: command(school, "rebuild_tallies"),
        "rebuild_ratings": lambda: command(school, "rebuild_ratings"),
        f"import of {IMPORTED_CLASSES * SIZE:,} pupils": lambda: import_school(school),
        "erasure of a pupil during a backup": lambda: erase_during_backup(school),
        f"erasure of {SIZE} pupils": lambda: erase(school, 2, whole_class=True),
    }
    lesson, targets = Lesson(school), []
    # Each process's first requests are slow, whatever else is running.
    await lesson.during(asyncio.sleep(3))
    for name, job in jobs.items():
        began = time.monotonic()
        times = await lesson.during(job())
        found = (
            f"{name} ({time.monotonic() - began:.0f} s): {len(times)} answers, "
            f"p50 {median(times):.0f} ms, longest {max(times):.0f} (within {MOST_MS})"
        )
        targets.append((found, max(times) <= MOST_MS))
    await asyncio.gather(*(tablet.close() for tablet in lesson.tablets))
    return targets


def main() -> None:
    chosen = options(__doc__, attempts=ATTEMPTS_EACH)
    attempts = CLASSES * SIZE * chosen.attempts
    with made_up_school(
        large=chosen.large, classes=CLASSES, size=SIZE, attempts=attempts, dealt=True
    ) as school:
        targets = uvloop.run(measure(school))
    conclude(*targets)


if __name__ == "__main__":
    main()
