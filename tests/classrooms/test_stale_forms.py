"""A page is opened, something changes elsewhere, and then the page is saved."""

import pytest
from django.urls import reverse

from classrooms.enrolment import create_classroom
from tests.cast import signed_in
from tests.pages import form_with


def test_managing_a_teacher_keeps_what_changed_meanwhile(
    administrator, teacher, classroom, other_classroom
):
    head, url = signed_in(administrator), reverse("classrooms:staff_member", args=[teacher.uid])
    stale = form_with("is_active", head.get(url)) | {"save": ""}
    gained = create_classroom(teacher=teacher, name="1a")
    head.post(url, form_with("is_active", head.get(url)) | {"save": "", "is_active": []})
    head.post(url, stale | {"classrooms": other_classroom.uid, "is_lead": "on"})
    teacher.refresh_from_db()
    assert set(teacher.classrooms.all()) == {gained, other_classroom}
    assert (teacher.is_active, teacher.is_lead) == (False, True)


@pytest.mark.parametrize(
    ("route", "about", "newer", "older"),
    [
        ("classrooms:settings", "class", {"name": ["4b"]}, {"year_level": ["3"]}),
        ("classrooms:edit_pupil", "pupil", {"untimed": ["on"]}, {"last_name": ["Roth"]}),
        ("practice:class_rewards", "class", {"tickets_a_day": ["9"]}, {"games_a_day": ["2"]}),
        ("practice:class_course", "class", {"door-add": ["locked"]}, {"operations": ["+"]}),
        ("classrooms:account", "", {"name": ["Ms Long"]}, {"language": ["fr"]}),
        ("classrooms:school", "", {"retention_months": ["9"]}, {"language": ["de"]}),
    ],
)
def test_settings_from_two_pages_both_hold(
    route, about, newer, older, administrator, classroom, mia
):
    classroom.teachers.add(administrator)
    url = reverse(route, args={"class": [classroom.uid], "pupil": [mia.uid], "": []}[about])
    browser, [field] = signed_in(administrator), newer
    stale = form_with(field, browser.get(url))
    for change in (newer, older):
        assert browser.post(url, stale | change).status_code == 302
    now = form_with(field, browser.get(url))
    assert {name: now[name] for name in newer | older} == newer | older


def test_game_rules_from_two_pages_both_hold(classroom, as_teacher):
    def form():
        page = as_teacher.get(reverse("practice:class_games", args=[classroom.uid]))
        return form_with("rules-faces", page)

    stale, changes = form(), {"rules-operations": ["+", "-"], "rules-invitations": ["on"]}
    for name, value in changes.items():
        as_teacher.post(reverse("practice:game_rules", args=[classroom.uid]), stale | {name: value})
    assert {name: form()[name] for name in changes} == changes
