import os
import re
import time
from dataclasses import replace
from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.arithmetic.calculation import ALL
from games.arithmetic.printer import show
from games.arithmetic.puzzles import Kind
from games.arithmetic.variety import different_ways
from practice.drills.assigning import set_drill
from practice.exercises.mixes import Mix
from practice.models.warm_ups import WarmUp
from practice.warm_up import wall_views
from tests.browser.acts import (
    PROJECTOR,
    crack,
    inspect,
    sign_in_teacher,
    tap_in,
    type_line,
    type_password,
)
from tests.practice.paper.work import EVERY_KIND, practise
from tests.practice.reports import work


def pages_printed(page, name):
    folder = os.environ.get("SCREENSHOTS")
    pdf = page.pdf(format="Letter", path=folder and Path(folder, f"{name}.pdf"))
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


@pytest.fixture
def slow_reply(monkeypatch):
    """The news of a revealed way arrives before the reply, and the next press must still count."""
    reveal_way = wall_views.reveal_way

    def reveal_and_linger(**what):
        reveal_way(**what)
        time.sleep(0.3)

    monkeypatch.setattr(wall_views, "reveal_way", reveal_and_linger)


@pytest.mark.usefixtures("slow_reply")
def test_a_class_sends_its_ways_and_the_teacher_reveals_them(new_page, teacher, mia, ben):
    wall, tablet = new_page(PROJECTOR), new_page()
    tap_in(tablet, mia)
    tap_in(tablet, ben)
    type_password(wall, teacher)
    wall.goto(reverse("practice:warm_up", args=[mia.classroom.uid]))
    inspect(wall, "warm-up-start")
    wall.get_by_role("button", name="Start with + − × ÷").click()
    tablet.wait_for_url(f"**/{mia.uid}/warm-up/")
    roll = WarmUp.objects.get()
    ways = list(map(show, different_ways(roll.dice, roll.code, ALL).values()))

    crack(tablet, roll.code)
    expect(wall.get_by_role("heading", name=f"Ways found: 1 of {len(ways)}")).to_be_visible()
    inspect(tablet, "warm-up-sent")
    tablet.get_by_role("link", name="Pass to Ben").click()
    for way in (ways[0], ways[-1]):
        expect(tablet.get_by_text("Your turn, Ben!").first).to_be_visible()
        type_line(tablet, way)
        tablet.get_by_role("link", name="Find another way").click()
    type_line(tablet, ways[0])
    expect(tablet.locator("#verdict")).to_contain_text("sent that way already")
    expect(tablet.locator(".pad-line")).to_have_value("")
    inspect(tablet, "warm-up-tablet")

    expect(wall.get_by_role("heading", name="Ways found: 2 of")).to_be_visible()
    wall.focus("#reveal")
    for number, said in enumerate(("by 2 agents", "by 1 agent", "Nobody found"), start=1):
        wall.keyboard.press("Enter")
        expect(wall.locator(f"#way-{number}")).to_contain_text(said)
    expect(wall.locator("#way-2")).to_contain_text(ways[-1])
    expect(wall.locator("main")).not_to_contain_text(re.compile("Mia|Ben"))
    inspect(wall, "warm-up-wall")
    wall.once("dialog", lambda dialog: dialog.dismiss())
    with wall.expect_event("dialog"):
        wall.click("#new-roll")

    tablet.click("[data-mode]")
    crack(tablet, roll.code)
    expect(tablet.locator("#verdict")).to_contain_text("already on the wall")
    expect(tablet.locator("#pad")).to_have_attribute("data-phase", "first")
    for number in range(4, len(ways) + 1):
        wall.click("#reveal")
        expect(wall.locator(f"#way-{number}")).to_be_visible()
    expect(tablet.get_by_role("heading", name="All ways are on the wall!")).to_be_visible()
    inspect(tablet, "warm-up-finished")
    wall.click("#end")
    tablet.wait_for_url(f"**/agent/{ben.uid}/")


def test_sheet_key_and_each_report_take_one_page(page, teacher, classroom, mia):
    recipe = replace(EVERY_KIND, dice_count=6, faces=12, kinds=frozenset({Kind.CRACK}))
    drill = set_drill(classroom=classroom, title="Mixed codes", mix=Mix.cracking(recipe), length=10)
    for fact in ("7*8", "6*9", "56/7", "48/6", "13-8", "9+6"):
        practise(mia, fact, times=5, slips=2, title=f"Practice for {fact}")
    sign_in_teacher(page, teacher)
    page.goto(reverse("practice:worksheet", args=[drill.uid]))
    inspect(page, "worksheet")
    assert pages_printed(page, "worksheet") == 2
    page.goto(reverse("practice:parents_report", args=[mia.uid]))
    inspect(page, "parents-report")
    page.get_by_role("link", name="Reports for the whole class").click()
    expect(page.locator(".letter")).to_have_count(4)
    assert pages_printed(page, "parents-reports") == 4


def test_the_fullest_report_for_parents_is_one_page_in_every_language(page, teacher, mia, settings):
    for fact in ("7*8", "56/7", "9+6", "12-5"):
        practise(
            mia, fact, times=5, slips=1, title=f"A rather long title for the practice of {fact}"
        )
    with_two_steps = [([9, 6, 2], 13, "9+6=15, 15-2=13"), ([8, 2, 3], 12, "8/2=4, 4*3=12")]
    work.does(mia, *[*with_two_steps, work.RECALLS_7_BY_8] * 5, days_ago=40)
    work.does(mia, *[*with_two_steps, work.RECALLS_7_BY_8] * 5)
    work.checked(mia, 50, days_ago=80)
    work.checked(mia, 30)
    sign_in_teacher(page, teacher)
    for language, _ in settings.LANGUAGES:
        mia.language = language
        mia.save()
        page.goto(reverse("practice:parents_report", args=[mia.uid]) + "?recent")
        # The puzzle is the tallest of the things to do at home.
        expect(page.locator(".letter .for-home")).to_be_visible()
        assert pages_printed(page, f"parents-{language}") == 1, language
