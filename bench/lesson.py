"""A whole school works at a child's pace: python -m bench.lesson [--large] [--classes N]"""

from bench.load.tablet import stats  # isort: skip

import random
import time

import gevent
import psutil
from gevent.pool import Group

from bench.load.people import Lesson, Pupil, Teacher
from bench.load.school import CLASSES, USUAL_ATTEMPTS, conclude, made_up_school, options

PACE = 15
# Signing in is spread over this many seconds.
ARRIVING = 75


def print_times(seconds: float) -> None:
    print(f"{'':18}{'a second':>9}{'p50 ms':>8}{'p95 ms':>8}{'p99 ms':>8}")
    for entry in [*sorted(stats.entries.values(), key=lambda entry: entry.name), stats.total]:
        if entry.num_requests:
            times = (f"{entry.get_response_time_percentile(p):8.0f}" for p in (0.5, 0.95, 0.99))
            name = f"{entry.name} {entry.method or ''}"
            print(f"{name:18}{entry.num_requests / seconds:9.1f}{''.join(times)}")


def main() -> None:
    chosen = options(__doc__, classes=CLASSES, seconds=60)
    with made_up_school(
        large=chosen.large, classes=chosen.classes, attempts=USUAL_ATTEMPTS
    ) as school:
        lesson, rng = Lesson(school.site.url, PACE), random.Random(1)
        doings = [Pupil(lesson, plan, seed).attend for seed, plan in enumerate(school.pupils)]
        doings += [Teacher(lesson, classroom).watch for classroom in school.plan["classes"]]
        everyone = [gevent.spawn_later(rng.uniform(0, ARRIVING), doing) for doing in doings]
        gevent.sleep(ARRIVING + PACE)
        errors = stats.total.num_failures
        print(f"While signing in: p95 {stats.total.get_response_time_percentile(0.95):.0f} ms")

        stats.reset_all()
        cpu, own_cpu, began = school.cpu_seconds(), time.process_time(), time.monotonic()
        psutil.cpu_percent()
        gevent.sleep(chosen.seconds)
        seconds, busy = time.monotonic() - began, psutil.cpu_percent()
        own_cores = (time.process_time() - own_cpu) / seconds
        errors += stats.total.num_failures + sum(person.dead for person in everyone)
        p95 = stats.total.get_response_time_percentile(0.95)
        print_times(seconds)
        cores, megabytes = (school.cpu_seconds() - cpu) / seconds, school.megabytes()
        Group(everyone).kill()
    print(f"Cores used: server {cores:.2f}, load tool {own_cores:.2f}; machine {busy:.0f}% busy")
    print(f"Memory: {megabytes:.0f} MB in all")
    conclude(
        (f"{len(school.pupils):,} pupils: p95 {p95:.0f} ms (under 150)", p95 < 150),
        (f"{errors} errors", not errors),
        *([] if chosen.large else [("under 200 MB", megabytes < 200)]),
    )


if __name__ == "__main__":
    main()
