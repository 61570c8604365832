import csv

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.acts import (
    crack_puzzle,
    go_on,
    inspect,
    sign_in_pupil,
    sign_in_teacher,
    tap_result,
)
from tests.practice.reports import work


def open_class(page, teacher, classroom):
    sign_in_teacher(page, teacher)
    page.goto(reverse("practice:overview", args=[classroom.uid]))


def test_a_finding_leads_to_a_drill_and_the_drill_to_a_result(
    new_page, teacher, classroom, mia, ben
):
    work.does(mia, *[work.ADDS] * 12, *[work.MISSES_7_BY_8] * 4, days_ago=1)
    work.avoids_division(ben, days_ago=1)
    desk, tablet = new_page(), new_page()
    open_class(desk, teacher, classroom)
    expect(desk.locator("#avoids-divide")).to_contain_text("Ben")
    expect(desk.locator("#facts")).to_contain_text("7 × 8 4 of 4")
    desk.locator("#facts").get_by_role("button", name="Set practice for this pupil").click()
    expect(desk.get_by_text("0 of 1 finished")).to_be_visible()
    inspect(desk, "overview")

    desk.get_by_role("link", name="Teach now").click()
    sign_in_pupil(tablet, mia)
    tablet.locator(".set-work", has_text="Tricky facts").get_by_role("button").click()
    for wrong in (54, 55, 57):
        tap_result(tablet, wrong)
        tablet.tap("#verdict [data-close]")
    expect(desk.locator("#stuck")).to_contain_text("3 wrong tries at code 56")
    inspect(desk, "lesson")
    tap_result(tablet, 56)
    go_on(tablet)
    for _ in range(classroom.drills.get().length - 1):
        crack_puzzle(tablet)
    expect(desk.locator("#finished")).to_contain_text("Mia")

    work.does(mia, *[work.KNOWS_7_BY_8] * 3)
    desk.get_by_role("link", name="Progress").click()
    desk.get_by_role("link", name="Did it help?").click()
    cells = desk.locator("#results tbody td")
    expect(cells).to_have_text(["4 of 4", "1 of 6", "0 of 3", "90%", "Better"])
    inspect(desk, "follow-up")


def test_a_teacher_filters_downloads_and_reads_every_report(page, teacher, classroom, mia):
    open_class(page, teacher, classroom)
    inspect(page, "first-steps")
    work.solves(mia, work.a_drill(classroom))
    work.avoids_division(mia, days_ago=8, source="game")
    work.does(mia, *[work.MISSES_7_BY_8] * 5, days_ago=1, source="game")
    page.reload()
    page.get_by_role("link", name="Operations", exact=True).click()
    page.get_by_text("Filter", exact=True).click()
    inspect(page, "operations")
    page.locator(".filters").get_by_role("link", name="Games", exact=True).click()
    expect(page.get_by_role("row", name="Mia").get_by_role("cell").nth(1)).to_have_text("17")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert {row["Pupil"]: row["Rolls"] for row in csv.DictReader(lines)}["Mia"] == "17"

    for link in (
        "Facts",
        "Gains",
        "Objectives",
        "Over time",
        "Progress",
        "Gradebook",
        "Mia",
        "Operations and attempts",
    ):
        with page.expect_navigation():
            page.get_by_role("link", name=link, exact=True).click()
        inspect(page, "report-" + link.lower().replace(" ", "-"))
    expect(page.locator("#attempts tbody tr")).to_have_count(mia.attempts.count())
