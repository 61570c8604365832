"""35 tablets and a projector play a heist: python -m bench.heist [--large] [--seconds S]"""

import asyncio
import random
import re
import time
from bisect import bisect_left

import uvloop

from bench.lesson import print_times
from bench.load.school import School, conclude, made_up_school, options
from bench.load.tablet import ID, Page, Stats, Tablet, percentile
from games.arithmetic.printer import show_step
from games.arithmetic.solver import solve

TABLETS = 35
# Seconds for a code. Children take about twice as long.
THINKING = (6, 18)
TARGET_MS = 100


class Class:
    def __init__(self, school: School) -> None:
        self.stats = Stats()
        self.wall = Tablet(school.site.url, self.stats)
        self.tablets = [Tablet(school.site.url, self.stats) for _ in school.pupils]
        # When each crack was sent, and when the wall showed how many lasers.
        self.cracks: list[tuple[float, int]] = []
        self.shown: list[tuple[float, int]] = []

    def on_wall(self, page: Page) -> None:
        self.shown.append((time.perf_counter(), int(page.find(r'data-opened="(\d+)"'))))

    async def play(self, tablet: Tablet, pupil: str, until: float, rng: random.Random) -> None:
        home = f"/agent/{pupil}/heist/"
        page = await tablet.open("roll", f"{home}roll/", {"roll": 1})
        while 'id="pad"' in page.text:
            dice = [int(die) for die in re.findall(r'data-number="\d" value="(\d+)"', page.text)]
            way = solve(dice, int(page.find(r'data-codes="(\d+)"')))
            assert way
            form = {"roll": page.find(f'name="roll" value="({ID})"'), "tapped": 1}
            form["answer"] = "; ".join(map(show_step, way.steps))
            await asyncio.sleep(rng.uniform(*THINKING))
            if (sent := time.perf_counter()) > until:
                return
            page = await tablet.send("crack", f"{home}answer/", form, htmx=True)
            if opened := re.search(r"You opened (\d)", page.text):
                self.cracks.append((sent, int(opened[1])))

    def delays(self) -> list[float]:
        """From sending each crack until the wall shows as many lasers as had been sent by then."""
        counts, total, delays = [count for _, count in self.shown], 0, []
        for sent, lasers in sorted(self.cracks):
            total += lasers
            place = bisect_left(counts, total)
            seen = self.shown[place][0] if place < len(counts) else float("inf")
            delays.append((seen - sent) * 1000)
        return delays

    async def pause(self, classroom: str) -> list[float]:
        """From the teacher's tap until each tablet has heard of it."""
        heard: list[float] = []
        for tablet in self.tablets:
            tablet.on_pause = lambda: heard.append(time.perf_counter())
        began = time.perf_counter()
        await self.wall.send_once("pause", f"/teach/class/{classroom}/pause/", {"next": "/"})
        await asyncio.sleep(2)
        heard += [float("inf")] * (len(self.tablets) - len(heard))
        return [(at - began) * 1000 for at in heard]


async def measure(school: School, seconds: int) -> list[tuple[str, bool]]:
    [classroom], ours = school.plan["classes"], Class(school)
    for tablet, pupil in zip(ours.tablets, school.pupils, strict=True):
        await tablet.sign_in(pupil)
    await ours.wall.sign_in_teacher(classroom)
    await ours.wall.open("wall", f"/teach/class/{classroom['id']}/heist/start/", {"minutes": 5})
    assert ours.wall.live
    ours.wall.live.on_redraw = ours.on_wall
    for tablet in ours.tablets:
        await tablet.open("called", "/called/")
    ours.stats.times.clear()
    until = time.perf_counter() + seconds
    await asyncio.gather(
        *(
            ours.play(tablet, pupil["id"], until, random.Random(seed))
            for seed, (tablet, pupil) in enumerate(zip(ours.tablets, school.pupils, strict=True))
        )
    )
    paused = percentile(await ours.pause(classroom["id"]), 0.95)
    print_times(ours.stats, seconds)
    wall, crack = percentile(ours.delays(), 0.95), percentile(ours.stats.times["crack"], 0.95)
    await asyncio.gather(*(tablet.close() for tablet in [ours.wall, *ours.tablets]))
    under = f"(under {TARGET_MS})"
    return [
        (f"{len(ours.cracks)} cracks are answered: p95 {crack:.0f} ms {under}", crack < TARGET_MS),
        (f"the wall shows them: p95 {wall:.0f} ms {under}", wall < TARGET_MS),
        (f"a pause reaches the tablets: p95 {paused:.0f} ms {under}", paused < TARGET_MS),
        (f"errors: {dict(ours.stats.failures) or 'none'}", not ours.stats.failures),
    ]


def main() -> None:
    chosen = options(__doc__, seconds=120)
    with made_up_school(large=chosen.large, classes=1, size=TABLETS) as school:
        targets = uvloop.run(measure(school, chosen.seconds))
    conclude(*targets)


if __name__ == "__main__":
    main()
