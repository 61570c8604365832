"""What one class waits for: signing in, the drill page, hints. python -m bench.waits [--large]"""

import asyncio
import random
import re
import signal
import time
from statistics import median, quantiles
from typing import Any
from urllib.parse import urljoin

import uvloop

from bench.load.school import School, conclude, made_up_school, options
from bench.load.tablet import ID, Page, Tablet

PUPILS = 35


async def sign_in(school: School, tablets: list[Tablet]) -> float:
    """From the last picture being tapped on all tablets at once, to the last home page."""
    for tablet, pupil in zip(tablets, school.pupils, strict=True):
        await tablet.open("sign in", "/join/", {"code": pupil["code"]})
    began = time.perf_counter()
    await asyncio.gather(*map(Tablet.give_secret, tablets, school.pupils))
    return time.perf_counter() - began


async def start_practice(tablet: Tablet, pupil: dict[str, Any], preset: str) -> Page:
    return await tablet.open("start", f"/agent/{pupil['id']}/practise/{preset}/", {"start": 1})


async def weight(tablet: Tablet, page: Page) -> int:
    """Bytes with headers, of the page and all that it or its styles name, used or not."""
    pages, waiting = {page.address: page}, [page]
    while waiting:
        page = waiting.pop()
        names = re.findall(r'(?:href=|src=|url\()"?((?:/static/|\.\./)[^"#)]+)', page.text)
        for address in {urljoin(page.address, name) for name in names} - pages.keys():
            pages[address] = await tablet.send("static", address)
            waiting += [pages[address]] if address.endswith(".css") else []
    return sum(
        int(page.headers["Content-Length"])
        + sum(len(f"{k}: {v}\r\n") for k, v in page.headers.items())
        for page in pages.values()
    )


async def take_hints(tablet: Tablet, pupil: dict[str, Any], preset: str, hints: int) -> None:
    """A first hint on each new puzzle that has them. Five dice make the drills' hardest search."""
    page = await start_practice(tablet, pupil, preset)
    while hints and 'hx-post="/puzzle/' in page.text:
        await asyncio.sleep(random.uniform(0, 5))
        puzzle = page.find(rf'hx-post="(/puzzle/{ID}/)')
        if f"{puzzle}hint/" in page.text:
            hint = await tablet.send("hint", f"{puzzle}hint/", {"rung": 1}, htmx=True)
            hint.find('class="(hint)[ "]')
            hints -= 1
        page = await tablet.send("skip", f"{puzzle}give-up/", {"skip": 1}, htmx=True)


async def hint_times(school: School, tablets: list[Tablet], preset: str, each: int) -> list[float]:
    pairs = zip(tablets, school.pupils, strict=True)
    await asyncio.gather(*(take_hints(*who, preset, each) for who in pairs))
    return [taken for tablet in tablets for taken in tablet.stats.times.pop("hint")]


async def measure(school: School) -> list[tuple[str, bool]]:
    tablets = [Tablet(school.site.url) for _ in range(PUPILS)]
    all_in = await sign_in(school, tablets)
    size = await weight(tablets[0], await start_practice(tablets[0], school.pupils[0], "mixed"))
    times = await hint_times(school, tablets, "fewest", each=6)
    p95 = quantiles(times, n=20)[-1]
    targets = [
        (f"{PUPILS} pupils sign in at once in {all_in:.2f} s (within 1)", all_in <= 1),
        (f"the drill page is {size / 1000:.0f} KB (under 100)", size < 100_000),
        (f"{len(times)} hints: p50 {median(times):.0f} ms, p95 {p95:.0f} (under 300)", p95 < 300),
        ("the worker computed them all", "did not answer" not in school.site.output),
    ]
    if school.redis:
        school.redis.process.send_signal(signal.SIGSTOP)
        try:
            longest = max(await hint_times(school, tablets, "big", each=2))
        finally:
            school.redis.process.send_signal(signal.SIGCONT)
        targets.append((f"Redis frozen: at most {longest:.0f} ms (within 2,000)", longest <= 2000))
    await asyncio.gather(*(tablet.close() for tablet in tablets))
    return targets


def main() -> None:
    with made_up_school(large=options(__doc__).large, classes=1, size=PUPILS) as school:
        targets = uvloop.run(measure(school))
    conclude(*targets)


if __name__ == "__main__":
    main()
