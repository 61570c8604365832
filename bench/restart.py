"""A whole school's tablets come back after a restart: python -m bench.restart [--classes N]"""

import asyncio
import time

import uvloop

from bench.load.school import CLASSES, School, conclude, made_up_school, options
from bench.load.tablet import Stats, Tablet, percentile


async def measure(school: School) -> tuple[float, float]:
    """Seconds until the last is connected again, and the p95 of a pupil who works meanwhile."""
    stats = Stats()
    *tablets, working = (Tablet(school.site.url, stats) for _ in range(len(school.pupils) + 1))
    for tablet, pupil in zip(tablets, school.pupils, strict=True):
        tablet.cookies["tablet"] = working.cookies["tablet"] = pupil["tablet"]
        puzzle = f"/puzzle/{pupil['puzzles'][0]['id']}/"
        await tablet.open("page", f"/table/{pupil['table']}/" if pupil["table"] else puzzle)
    await asyncio.gather(*(tablet.connected.wait() for tablet in tablets))
    await asyncio.to_thread(school.site.kill)
    await asyncio.to_thread(school.site.start)
    began = time.monotonic()
    while (
        not all(tablet.connected.is_set() for tablet in tablets) and time.monotonic() < began + 60
    ):
        await working.send("meanwhile", puzzle)
        await asyncio.sleep(0.05)
    seconds = time.monotonic() - began
    await asyncio.gather(*(tablet.close() for tablet in [*tablets, working]))
    return seconds, percentile(stats.times["meanwhile"], 0.95)


def main() -> None:
    chosen = options(__doc__, classes=CLASSES)
    with made_up_school(large=chosen.large, classes=chosen.classes, dealt=True) as school:
        seconds, p95 = uvloop.run(measure(school))
    conclude(
        (f"{len(school.pupils):,} tablets are back in {seconds:.1f} s (within 15)", seconds < 15),
        (f"a page meanwhile: p95 {p95:.0f} ms (under 1,000)", p95 < 1000),
    )


if __name__ == "__main__":
    main()
