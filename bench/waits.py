"""What one class waits for: signing in, the drill page, hints. python -m bench.waits [--large]"""

from bench.load.tablet import ID, Page, Tablet  # isort: skip

import random
import re
import signal
import time
from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import Any
from urllib.parse import urljoin

import gevent

from bench.load.school import School, conclude, made_up_school, options

PUPILS = 35


def seconds_for(doing: Callable[..., object], *arguments: Any) -> float:
    began = time.perf_counter()
    doing(*arguments)
    return time.perf_counter() - began


def together(doing: Callable[..., Any], *each: Sequence[Any]) -> list[Any]:
    jobs = [gevent.spawn(doing, *arguments) for arguments in zip(*each, strict=True)]
    return [job.get() for job in jobs]


def sign_in(school: School, tablets: list[Tablet]) -> float:
    """From the last picture being tapped on all tablets at once, to the last home page."""
    for tablet, pupil in zip(tablets, school.pupils, strict=True):
        tablet.send("sign in", "/join/", {"code": pupil["code"]})
    return seconds_for(together, Tablet.give_secret, tablets, school.pupils)


def start_practice(tablet: Tablet, pupil: dict[str, Any], preset: str) -> Page:
    return tablet.send("start", f"/agent/{pupil['id']}/practise/{preset}/", {"start": 1})


def weight(tablet: Tablet, page: Page) -> int:
    """Bytes with headers, of the page and all that it or its styles name, used or not."""
    pages, waiting = {page.address: page}, [page]
    while waiting:
        page = waiting.pop()
        names = re.findall(r'(?:href=|src=|url\()"?((?:/static/|\.\./)[^"#)]+)', page.text)
        for address in {urljoin(page.address, name) for name in names} - pages.keys():
            pages[address] = tablet.send("static", address)
            waiting += [pages[address]] if address.endswith(".css") else []
    return sum(
        int(page.headers["Content-Length"])
        + sum(len(f"{k}: {v}\r\n") for k, v in page.headers.items())
        for page in pages.values()
    )


def hint_times(tablet: Tablet, pupil: dict[str, Any], preset: str, puzzles: int) -> list[float]:
    """A first hint on each new puzzle. Five dice make the drills' hardest search."""
    page, times = start_practice(tablet, pupil, preset), []
    for _ in range(puzzles):
        gevent.sleep(random.uniform(0, 5))
        hint = page.address + "hint/"
        began = time.perf_counter()
        tablet.send("hint", hint, {"rung": 1}, htmx=True).find("(You need)")
        times.append(time.perf_counter() - began)
        over = tablet.send("skip", page.address + "give-up/", {"skip": 1}, htmx=True)
        page = tablet.send("next", over.find(rf'href="(/run/{ID}/)"'))
    return times


def hints(school: School, tablets: list[Tablet], preset: str, puzzles: int) -> list[float]:
    asked = together(lambda *who: hint_times(*who, preset, puzzles), tablets, school.pupils)
    return [seconds * 1000 for times in asked for seconds in times]


def main() -> None:
    with made_up_school(large=options(__doc__).large, classes=1, size=PUPILS) as school:
        tablets = [Tablet(school.site.url) for _ in range(PUPILS)]
        all_in = sign_in(school, tablets)
        page_bytes = weight(tablets[0], start_practice(tablets[0], school.pupils[0], "mixed"))
        times = hints(school, tablets, "fewest", puzzles=6)
        p95 = quantiles(times, n=20)[-1]
        targets = [
            (f"{PUPILS} pupils sign in at once in {all_in:.2f} s (within 1)", all_in <= 1),
            (f"the drill page is {page_bytes / 1000:.0f} KB (under 100)", page_bytes < 100_000),
            (
                f"{len(times)} hints: p50 {median(times):.0f} ms, p95 {p95:.0f} (under 300)",
                p95 < 300,
            ),
            ("the worker computed them all", "did not answer" not in school.site.output),
        ]
        if school.redis:
            school.redis.process.send_signal(signal.SIGSTOP)
            try:
                longest = max(hints(school, tablets, "big", puzzles=2))
            finally:
                school.redis.process.send_signal(signal.SIGCONT)
            targets.append(
                (f"Redis frozen: at most {longest:.0f} ms (within 2,000)", longest <= 2000)
            )
    conclude(*targets)


if __name__ == "__main__":
    main()
