"""The benchmarks' simulated pupils ask exactly what real pages ask when a child does the same."""

import asyncio
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.signals import request_started
from playwright.sync_api import expect

from bench.load.people import Lesson, Pupil
from bench.load.tablet import ID
from classrooms.enrolment import add_pupils
from classrooms.names import Name
from games.arithmetic.calculation import ALL
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.exercises.question import Question
from practice.models import Drill
from tests.browser.acts import go_on, sign_in_pupil, tap_step
from tests.secret_code_tables import address, table_with

# Its one way is 7 − 4 = 3, 3 × 6 = 18.
DICE, CODE = (7, 4, 6), 18
# Time for a page to connect and to fetch what it was told of, as it has between a child's taps.
THOUGHT = 0.5


@pytest.fixture
def asked():
    """What reaches Django, with ids and revisions left out."""
    found = Counter()

    def note(environ, **_):
        if not environ["PATH_INFO"].startswith(("/static/", "/favicon")):
            line = f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}?{environ['QUERY_STRING']}"
            found[
                re.sub(rf"{ID}|=\w+$|(%3A|:)\d+", "", line).replace("%2C", ",").replace("=&", "&")
            ] += 1

    request_started.connect(note)
    yield found
    request_started.disconnect(note)


def taken(asked):
    so_far = dict(asked)
    asked.clear()
    return so_far


def simulated(port, *pupils, doing, asked):
    """In a thread, as Playwright has this one's event loop."""
    plans = [
        {"id": str(pupil.uid), "code": pupil.classroom.code, "secret": pupil.pictures}
        for pupil in pupils
    ]

    async def attend():
        lesson = Lesson(f"http://127.0.0.1:{port}", pace=8 * THOUGHT)
        people = [Pupil(lesson, plan, seed=1) for plan in plans]
        for person in people:
            await person.tablet.sign_in(person.plan)
            await person.tablet.connected.wait()
        await asyncio.sleep(THOUGHT)
        asked.clear()
        await doing(*people)
        await asyncio.gather(*(person.tablet.connected.wait() for person in people))
        await asyncio.sleep(THOUGHT)
        await asyncio.gather(*(person.tablet.close() for person in people))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, attend()).result()
    return taken(asked)


def crack(page, *, struggles):
    page.wait_for_timeout(1000 * THOUGHT)
    if struggles:
        page.click("#hint")
        expect(page.locator(".hint")).to_be_visible()
        page.wait_for_timeout(2000 * THOUGHT)
        tap_step(page, 7, "-", 4, 13)
        # Two changes at once would cost a watcher one request, and not two.
        page.wait_for_timeout(2000 * THOUGHT)
        page.keyboard.press("Escape")
        page.keyboard.type("3")
        page.keyboard.press("Enter")
    else:
        tap_step(page, 7, "-", 4, 3)
    page.wait_for_timeout(2000 * THOUGHT)
    tap_step(page, 3, "*", 6, 18)


@pytest.mark.parametrize("struggles", [False, True], ids=["clean", "hint and slip"])
def test_in_a_drill(page, gateway_port, asked, classroom, mia, ben, struggles):
    drill = set_drill(classroom=classroom, title="Codes", mix=PRESETS["mixed"].mix, length=2)
    only = Question("crack", DICE, CODE, ALL, 3).to_json()
    Drill.objects.update(parts=[drill.parts[0] | {"kind": "crack"}], pool=[[only]])
    sign_in_pupil(page, mia)
    page.wait_for_timeout(2000 * THOUGHT)
    asked.clear()
    page.click(f"form[action$='{drill.uid}/'] button")
    for position in (1, 2):
        expect(page.locator("#puzzle:not(.over) .progress")).to_contain_text(f"{position} / 2")
        crack(page, struggles=struggles)
        if struggles:
            expect(page.locator("#next")).to_be_visible()
            go_on(page)
    page.wait_for_url("**/run/*/")
    page.wait_for_timeout(1000 * THOUGHT)
    page.click(".agent-name")
    page.wait_for_timeout(2000 * THOUGHT)
    real = taken(asked)

    async def work(pupil):
        pupil.hint_share = pupil.wrong_share = float(struggles)
        await pupil.drill(str(drill.uid))

    assert simulated(gateway_port, ben, doing=work, asked=asked) == real
    if not struggles:
        assert {line: n for line, n in real.items() if "POST /puzzle" in line} == {
            "POST /puzzle//answer/?": 2
        }


def test_at_a_table(new_page, gateway_port, asked, classroom, mia, ben):
    others = add_pupils(classroom=classroom, names=[Name("Cem"), Name("Ida")])
    table, same = (table_with(*two, codes=[CODE, 5, 6], roll=DICE) for two in ([mia, ben], others))
    pages = [new_page(), new_page()]
    for page, pupil in zip(pages, (mia, ben), strict=True):
        sign_in_pupil(page, pupil)
    page.wait_for_timeout(2000 * THOUGHT)
    asked.clear()
    for page in pages:
        page.goto(address(table))
    crack(pages[1], struggles=False)
    crack(pages[0], struggles=True)
    expect(pages[1].locator("#roll")).to_be_visible()
    page.wait_for_timeout(1000 * THOUGHT)
    real = taken(asked)

    async def play(player, watcher):
        player.hint_share = player.wrong_share = 1
        await watcher.try_roll(await watcher.tablet.open("table", address(same)))
        await player.play(await player.tablet.open("table", address(same)), moves=1)

    sent = simulated(gateway_port, *others, doing=play, asked=asked)
    # On a busy machine either side may still fetch two changes at once.
    update = "GET /table//poll/?drawn&stamp"
    assert abs(sent.pop(update) - real.pop(update)) <= 1
    assert sent == real
    assert (others[1].attempts.get().correct, ben.attempts.get().correct) == (True, True)
