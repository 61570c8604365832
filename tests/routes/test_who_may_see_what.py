"""Walks every route as each role."""

import re

import pytest
from django.urls import reverse

from classrooms.access import Rule
from tests.pages import translatable
from tests.routes.walk import GROUP, MARKUP, ROLES, STAFF_ROLES, client_for, may, routes, undone

DOORS = ("classrooms:class_code", "classrooms:names", "classrooms:teacher_sign_in")
# Its id is itself the secret.
OPEN_WITH_AN_ID = {"classrooms:accept", "practice:work_link"}
FOR_STAFF = (Rule.TEACHER, Rule.OWN_TEACHER, Rule.LEAD, Rule.ADMINISTRATOR)


def refused(response) -> bool:
    if response.status_code == 302:
        return response.url.partition("?")[0] in map(reverse, DOORS)
    return response.status_code in (404, 405)


def test_every_route_states_its_rule(ours):
    assert [route.name for route in routes() if route.rule is None] == []
    for route in routes():
        if route.rule is Rule.ANYONE:
            assert not route.arguments or route.name in OPEN_WITH_AN_ID, route.name
        if route.url(ours.ids).startswith("/teach/") and route.name not in DOORS:
            assert route.rule in FOR_STAFF, route.name


def test_cover_teachers_reach_no_route_that_removes_anyone():
    assert {route.name for route in routes() if route.rule is Rule.OWN_TEACHER} >= {
        *("privacy:erase", "privacy:erase_class", "classrooms:move_pupils"),
        *("classrooms:archive", "classrooms:delete_class"),
        *("classrooms:add_teacher", "classrooms:remove_teacher"),
    }


@pytest.mark.parametrize("role", ROLES + STAFF_ROLES)
def test_each_role_reaches_its_own_and_nothing_else(role, ours, theirs):
    client = client_for(role, ours, theirs)
    faults = []
    for route in routes():
        # To pupils' routes, all teachers are alike.
        if role in STAFF_ROLES and route.rule not in FOR_STAFF:
            continue
        let_in = False
        for send in (client.get, client.post):
            with undone(client) as writes:
                response = send(route.url(ours.ids))
            let_in |= not refused(response)
            text = response.getvalue().decode(errors="replace")
            hidden = [theirs.word] * ("other" not in role) + [ours.word] * (
                role not in ("pupil", "classmate", "teacher", "cover")
            )
            checks = {
                "fails": response.status_code >= 500,
                "writes though refused": writes and not may(role, route),
                "shows another class": any(word in text for word in hidden),
                "shows a group": GROUP in text
                and role not in ("teacher", "cover", "other teacher"),
                "lets a name or code be translated": role in ("pupil", "teacher")
                and "html" in response.get("Content-Type", "")
                and re.search(
                    f"{MARKUP}(Mia|Ben)|{ours.classroom.spaced_code}", translatable(text)
                ),
                "shows a name as markup": "html" in response.get("Content-Type", "")
                and MARKUP in text,
            }
            faults += [(route.name, fault) for fault, found in checks.items() if found]
        if route.rule is not Rule.ANYONE and let_in != may(role, route):
            faults.append((route.name, "lets in" if let_in else "keeps out"))
    assert faults == []
