"""Every page there is, in German, whose words are the longest."""

import pytest

from classrooms.access import Rule
from classrooms.models import Classroom, Pupil, School, Teacher
from practice.models.play import Call
from tests.browser.acts import inspect, take_cookies
from tests.routes.walk import client_for, lesson, routes

ROLES = {
    "stranger": [Rule.ANYONE],
    "pupil": [Rule.CLASS_TABLET, Rule.PUPIL],
    "teacher": [Rule.TEACHER, Rule.ADMINISTRATOR],
}


@pytest.mark.parametrize("role", ROLES)
def test_every_page_holds_in_german(page, role):
    ours = lesson("Müller-Lüdenscheidt")
    # The warm-up's call would take the tablet away from the first page.
    Call.objects.all().delete()
    School(pk=1, language="de").save()
    Classroom.objects.update(language="de")
    Teacher.objects.update(is_admin=True)
    Pupil.objects.update(large_type=True)
    client = client_for(role, ours, ours)
    take_cookies(page, client)
    faults, seen = [], 0
    for route in routes():
        url = route.url(ours.ids)
        if route.rule in ROLES[role] and is_a_page(client.get(url)):
            page.goto(url)
            assert page.locator("html").get_attribute("lang") == "de", route.name
            seen += 1
            try:
                inspect(page, "de-" + route.name.replace(":", "-"))
            except AssertionError as fault:
                faults.append(str(fault))
    assert seen
    assert faults == []


def is_a_page(response) -> bool:
    return response.status_code == 200 and b"<html" in response.getvalue()
