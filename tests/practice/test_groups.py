"""Groups, wherever a teacher chooses or filters pupils."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classrooms.enrolment import add_pupils
from classrooms.groups import put_in_group
from classrooms.names import Name
from practice.assignments.to_do import checks_waiting
from practice.checks.grouping import split
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.rewards.accounts import account_of
from tests.classrooms.test_groups import members
from tests.pages import form_with
from tests.practice.reports.work import checked

LISTS = [
    "classrooms:pupils",
    "classrooms:cards",
    "practice:over_time",
    "practice:lesson",
    "practice:class_rewards",
    "practice:class_course",
    "practice:parents_reports",
    "practice:gradebook",
    "practice:class_checks",
]


@pytest.fixture
def owls(classroom, mia):
    set_drill(classroom=classroom, title="Times", mix=PRESETS["times"].mix)
    return put_in_group(classroom=classroom, name="Owls", pupils=[mia])


def at(route, classroom):
    return reverse(route, args=[classroom.uid])


@pytest.mark.parametrize("route", LISTS)
def test_a_page_narrows_to_a_group(route, classroom, owls, mia, ben, as_teacher):
    def names(**query):
        page = as_teacher.get(at(route, classroom), query).text
        assert f"group={owls.uid}" in page
        return set(re.findall(r"\b(Mia|Ben)\b(?!</option)", page))

    checked(mia, 30)
    assert (names(), names(group=owls.uid)) == ({"Mia", "Ben"}, {"Mia"})


@pytest.mark.parametrize("route", [*LISTS, "classrooms:groups"])
def test_names_are_in_order_and_more_take_no_more_queries(route, classroom, owls, mia, as_teacher):
    def load():
        as_teacher.get(at(route, classroom))
        with CaptureQueriesContext(connection) as made:
            return as_teacher.get(at(route, classroom)).text, len(made)

    checked(mia, 30)
    _page, few = load()
    for pupil in add_pupils(classroom=classroom, names=[Name("Ömer"), Name("ada"), Name("Pia")]):
        put_in_group(classroom=classroom, name=f"Group {pupil.pk}", pupils=[pupil])
    page, many = load()
    found = list(dict.fromkeys(re.findall(r"\b(ada|Ben|Ömer|Pia|Zoé)\b", page)))
    assert (found, many) == (["ada", "Ben", "Ömer", "Pia", "Zoé"], few)


def test_an_export_of_a_group_says_so(classroom, owls, as_teacher):
    query = {"group": owls.uid, "download": "csv"}
    file = as_teacher.get(at("practice:operations", classroom), query)
    assert [line.split(",")[0] for line in file.text.splitlines()[1:]] == ["Mia", "Owls"]
    assert "3b-owls" in file["Content-Disposition"]


def test_a_group_is_given_tickets(classroom, owls, mia, ben, as_teacher):
    form = form_with("count", as_teacher.get(at("practice:class_rewards", classroom)))
    as_teacher.post(at("practice:grant_tickets", classroom), form | {"pupil": owls.uid})
    assert account_of(mia).tickets - account_of(ben).tickets == 1


def test_every_report_shows_an_empty_group(classroom, mia, as_teacher):
    checked(mia, 30)
    empty = put_in_group(classroom=classroom, name="Nobody", pupils=[])
    for route in [*LISTS, "practice:overview", "practice:operations", "practice:facts"]:
        for show in ("", "time", "objectives") if route == "practice:over_time" else [""]:
            page = as_teacher.get(at(route, classroom), {"group": empty.uid, "show": show})
            assert "Mia</a>" not in page.text
            assert page.status_code == 200


def test_a_check_is_opened_for_a_group_unless_it_is_gone(classroom, owls, mia, ben, as_teacher):
    url = f"{at('practice:class_checks', classroom)}?group={owls.uid}"
    as_teacher.post(url, {"open": "tables"})
    owls.delete()
    as_teacher.post(url, {"open": "tables"})
    assert [pupil for pupil, _level in checks_waiting([mia, ben])] == [mia.pk]


def test_a_split_is_even_and_keeps_equals_together():
    assert [len(part) for part in split({pk: pk for pk in range(26)}, 3)] == [9, 8, 9]
    assert split({1: 40, 2: 10, 3: 40, 4: 40}, 2) == [[2], [1, 3, 4]]


def test_a_suggestion_follows_the_last_check_and_waits_to_be_saved(classroom, mia, ben, as_teacher):
    url = at("practice:suggest_groups", classroom)
    assert "nothing to go by" in as_teacher.get(url, follow=True).text
    put_in_group(classroom=classroom, name="Otters", pupils=classroom.pupils.exclude(pk=ben.pk))
    checked(mia, 10, days_ago=50)
    checked(mia, 60)
    checked(ben, 30)
    form = form_with("name-0", as_teacher.get(url, {"count": 2}))
    assert members(classroom) == {"Otters": {"Mia", "Zoé", "Emre"}}
    as_teacher.post(at("classrooms:groups", classroom), form)
    assert members(classroom) == {"Otters": {"Ben", "Zoé", "Emre"}, "Foxes": {"Mia"}}
