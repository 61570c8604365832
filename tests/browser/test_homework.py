from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.acts import inspect, sign_in_pupil, sign_in_teacher
from tests.browser.test_paper_and_wall import pages_printed
from tests.practice.homework.work import set_goal, worked


def test_a_week_of_homework_from_the_letter_to_the_calendar(
    new_page, teacher, classroom, mia, ben, settings
):
    began = timezone.now() - timedelta(days=4)
    goal = set_goal(classroom, now=began)
    worked(mia, 0, 2, minutes=11, since=goal.opens_on)
    worked(mia, 4, minutes=4, since=goal.opens_on)
    worked(ben, 0, 1, 3, since=goal.opens_on)
    tablet, desk = new_page(), new_page()
    sign_in_pupil(tablet, mia)
    expect(tablet.locator(".week-goal")).to_contain_text("Today: 4 of 10 minutes")
    inspect(tablet, "homework-home")

    sign_in_teacher(desk, teacher)
    desk.goto(reverse("practice:assignment", args=[goal.uid]))
    desk.get_by_role("link", name="Homework calendar").click()
    expect(desk.get_by_role("row", name="Ben")).to_contain_text("★ 3 / 3")
    inspect(desk, "homework-calendar")
    others = [code for code, _ in settings.LANGUAGES if code != "en"]
    for pupil, language in zip(classroom.pupils.all(), others, strict=True):
        classroom.pupils.filter(pk=pupil.pk).update(language=language)
    desk.get_by_role("link", name="Letters home").click()
    expect(desk.locator(".letter-home .qr")).to_have_count(4)
    inspect(desk, "homework-letters")
    assert pages_printed(desk, "homework-letters") == 4
