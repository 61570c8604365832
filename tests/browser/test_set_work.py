import re

from playwright.sync_api import expect

from classrooms.groups import put_in_group
from tests.browser.acts import inspect, sign_in_teacher, tap_secret
from tests.practice.set_work.work import day


def test_work_is_set_by_level_and_its_link_leads_to_it(new_page, teacher, classroom, mia, ben):
    for name, pupil in (("Owls", mia), ("Foxes", ben)):
        put_in_group(classroom=classroom, name=name, pupils=[pupil])
    desk = new_page()
    sign_in_teacher(desk, teacher)
    desk.goto(f"/teach/class/{classroom.uid}/games/set/")
    desk.get_by_role("radio", name="Groups").check()
    for name in ("Owls", "Foxes"):
        desk.get_by_role("checkbox", name=name).check()
    inspect(desk, "new-game")
    with desk.expect_navigation():
        desk.get_by_role("link", name="Drill", exact=True).click()
    expect(desk.get_by_role("checkbox", name="Owls")).to_be_checked()
    desk.get_by_text("A level for each group").click()
    desk.get_by_role("combobox", name="Owls").select_option("divide")
    desk.get_by_text("Repeat or copy").click()
    desk.get_by_label("more weeks").fill("2")
    desk.get_by_label("Due date").fill(str(day(-1)))
    desk.get_by_role("button", name="Set this drill").click()
    expect(desk.get_by_text("This date is in the past.")).to_be_visible()
    inspect(desk, "new-work")
    desk.get_by_label("Due date").fill(str(day(3)))
    desk.get_by_role("button", name="Set this drill").click()
    expect(desk.get_by_text("Finished: 0 of 2")).to_be_visible()
    inspect(desk, "assignment")
    link = desk.get_by_label("Link to post").input_value()
    desk.get_by_role("button", name="Copy the link").click()
    expect(desk.get_by_text("Copied.")).to_be_visible()
    desk.get_by_label("Title that pupils see").fill("")
    desk.keyboard.press("Control+V")
    expect(desk.get_by_label("Title that pupils see")).to_have_value(re.compile(f"^{link[:30]}"))

    desk.go_back()
    expect(desk.get_by_role("heading", name="Set work")).to_be_visible()
    desk.get_by_role("link", name="Plan", exact=True).click()
    expect(desk.locator(".weeks .item")).to_have_count(3)
    inspect(desk, "all-work")

    tablet = new_page()
    tablet.goto(link[link.index("/work/") :])
    tablet.fill("#code", classroom.code)
    tablet.press("#code", "Enter")
    tablet.get_by_role("link", name="Mia", exact=True).click()
    tap_secret(tablet, mia)
    expect(tablet.get_by_role("heading", name="Number puzzles")).to_be_visible()
    inspect(tablet, "own-work")
    tablet.get_by_role("button", name="Start").click()
    expect(tablet.locator("#puzzle")).to_be_visible()


def test_setting_the_same_work_again_asks_first(new_page, teacher, classroom):
    desk = new_page()
    sign_in_teacher(desk, teacher)
    for _ in range(2):
        desk.goto(f"/teach/class/{classroom.uid}/work/minutes/")
        with desk.expect_navigation():
            desk.get_by_role("button", name="Set this work").click()
    inspect(desk, "set-already")
    assert classroom.assignments.count() == 1
    desk.get_by_role("button", name="Set it a second time").click()
    expect(desk.get_by_role("link", name="Letters home")).to_be_visible()
    assert classroom.assignments.count() == 2
    desk.get_by_role("link", name="Plan", exact=True).click()
    expect(desk.locator(".weeks .item")).to_have_count(8)
    inspect(desk, "plan-with-homework")
