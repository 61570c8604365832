from django.urls import reverse
from playwright.sync_api import expect

from classrooms.teachers import change_duties
from tests.browser.acts import inspect, sign_in_teacher
from tests.cast import tablet_with
from tests.practice.reports.work import checked


def test_from_a_suggestion_to_a_groups_cards(page, teacher, classroom, other_classroom, mia, ben):
    change_duties(teacher=teacher, is_lead=True)
    for pupil, level in [(mia, 30), (ben, 50)]:
        checked(pupil, level - 15, days_ago=80)
        checked(pupil, level)
    sign_in_teacher(page, teacher)
    page.goto(reverse("classrooms:pupils", args=[classroom.uid]))
    page.get_by_role("link", name="Groups").click()
    page.get_by_role("button", name="Suggest from the last check").click()
    expect(page.get_by_text("not saved yet")).to_be_visible()
    page.get_by_role("checkbox", name="Zoé").first.check()
    inspect(page, "groups-suggested")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".notice.success")).to_have_text("Saved.")

    page.goto(reverse("classrooms:pupils", args=[classroom.uid]))
    page.get_by_role("link", name="Print their cards").click()
    expect(page.locator(".notice.error")).to_contain_text("Tick the pupils")
    inspect(page, "groups-pupils")
    page.get_by_role("link", name="Otters").click()
    expect(page.get_by_role("heading", name="2 pupils")).to_be_visible()
    page.get_by_role("link", name="Print sign-in cards").click()
    expect(page.locator(".sign-in-card h2 span")).to_have_text(["Mia", "Zoé"])

    for pupil in (mia, ben):
        tablet_with(pupil)
    page.goto(reverse("practice:class_games", args=[classroom.uid]))
    page.get_by_role("button", name="Otters").click()
    expect(page.get_by_role("checkbox", name="Ben")).not_to_be_checked()
    expect(page.get_by_role("checkbox", name="Mia")).to_be_checked()

    page.get_by_role("link", name="All classes").click()
    expect(page.get_by_role("heading", name="All classes")).to_be_visible()
    inspect(page, "all-classes")
