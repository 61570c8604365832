"""A whole school works at a child's pace: python -m bench.lesson [--large] [--classes N]"""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import psutil
import uvloop

from bench.load.people import Lesson, Pupil, Teacher
from bench.load.school import CLASSES, USUAL_ATTEMPTS, School, conclude, made_up_school, options
from bench.load.tablet import Stats, percentile

PACE = 15
# Signing in is spread over this many seconds at most.
ARRIVING = 75
PAUSE_SECONDS = 0.5
# On two cores, PostgreSQL and Redis leave room for this many.
LARGE_CLASSES = 12


@dataclass(frozen=True)
class Measured:
    p95: float
    errors: int
    cores: float
    megabytes: float
    move_p95: float
    pause_p95: float


def print_times(stats: Stats, seconds: float) -> None:
    print(f"{'':18}{'a second':>9}{'p50 ms':>8}{'p95 ms':>8}{'p99 ms':>8}")
    for name, times in [*sorted(stats.times.items()), ("all", stats.all_times)]:
        shown = "".join(f"{percentile(times, share):8.0f}" for share in (0.5, 0.95, 0.99))
        print(f"{name:18}{len(times) / seconds:9.1f}{shown}")


async def later(seconds: float, doing: Callable[..., Awaitable[None]], *values: float) -> None:
    await asyncio.sleep(seconds)
    await doing(*values)


async def measure(school: School, seconds: float) -> Measured:
    """Each teacher pauses their class once in that time."""
    lesson, rng = Lesson(school.site.url, PACE), random.Random(1)
    teachers = [Teacher(lesson, classroom) for classroom in school.plan["classes"]]
    people = [*(Pupil(lesson, plan, seed) for seed, plan in enumerate(school.pupils)), *teachers]
    arriving = min(ARRIVING, PACE + 2 * len(teachers))
    everyone = [asyncio.create_task(later(rng.uniform(0, arriving), p.attend)) for p in people]
    await asyncio.sleep(arriving + 2 * PACE)
    print(f"While signing in: p95 {percentile(lesson.stats.all_times, 0.95):.0f} ms")

    lesson.stats.times.clear()
    lesson.moves_seen.clear()
    pauses = [
        asyncio.create_task(later(rng.uniform(0, seconds - 2), teacher.pause, PAUSE_SECONDS))
        for teacher in teachers
    ]
    cpu, own_cpu, began = school.cpu_seconds(), time.process_time(), time.monotonic()
    psutil.cpu_percent()
    await asyncio.sleep(seconds)
    seconds, busy = time.monotonic() - began, psutil.cpu_percent()
    own_cores = (time.process_time() - own_cpu) / seconds
    faults = [task.exception() for task in everyone + pauses if task.done() and task.exception()]
    measured = Measured(
        p95=percentile(lesson.stats.all_times, 0.95),
        errors=lesson.stats.failures.total() + len(faults),
        cores=(school.cpu_seconds() - cpu) / seconds,
        megabytes=school.megabytes(),
        move_p95=percentile(lesson.moves_seen, 0.95),
        pause_p95=percentile(lesson.pauses_seen, 0.95),
    )
    print_times(lesson.stats, seconds)
    print(f"Seen by others: {len(lesson.moves_seen)} moves, {len(lesson.pauses_seen)} pauses")
    print(
        f"Cores: server {measured.cores:.3f}, load tool {own_cores:.2f}; machine {busy:.0f}% busy"
    )
    for fault in [*lesson.stats.failures.items(), *faults[:5]]:
        print("Failed:", repr(fault))
    for task in everyone + pauses:
        task.cancel()
    await asyncio.gather(*(person.tablet.close() for person in people))
    return measured


def run(*, large: bool, classes: int, seconds: float) -> Measured:
    with made_up_school(large=large, classes=classes, attempts=USUAL_ATTEMPTS) as school:
        return uvloop.run(measure(school, seconds))


def main() -> None:
    chosen = options(__doc__, classes=0, seconds=60)
    classes = chosen.classes or (LARGE_CLASSES if chosen.large else CLASSES)
    found = run(large=chosen.large, classes=classes, seconds=chosen.seconds)
    soon = 100 if classes == 1 else 250
    memory = f"{found.megabytes:.0f} MB in all"
    conclude(
        (f"{classes} classes: p95 {found.p95:.0f} ms (under 150)", found.p95 < 150),
        (f"{found.errors} errors", not found.errors),
        (memory, True) if chosen.large else (f"{memory} (under 220)", found.megabytes < 220),
        (
            f"a move reaches others: p95 {found.move_p95:.0f} ms (under {soon})",
            found.move_p95 < soon,
        ),
        (f"a pause: p95 {found.pause_p95:.0f} ms (under {soon})", found.pause_p95 < soon),
    )


if __name__ == "__main__":
    main()
