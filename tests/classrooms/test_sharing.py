from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms.sharing import share
from tests.cast import signed_in
from tests.pages import form_with, unmarked


def at(name, about):
    return reverse(f"classrooms:{name}", args=[about.uid])


@pytest.fixture
def as_other(other_teacher):
    return signed_in(other_teacher)


def test_a_colleague_cannot_remove_the_teacher_who_shared_the_class(
    classroom, teacher, other_teacher, as_teacher, as_other
):
    as_teacher.post(at("add_teacher", classroom), {"colleague": other_teacher.uid})
    assert as_other.get(at("settings", classroom)).context["removable"] == [other_teacher]
    page = as_other.post(at("remove_teacher", classroom), {"colleague": teacher.uid}, follow=True)
    assert "Ms Lang had this class before you" in page.text
    as_teacher.post(at("remove_teacher", classroom), {"colleague": other_teacher.uid})
    assert list(classroom.teachers.all()) == [teacher]


def test_cover_is_given_until_a_day_that_is_not_past(
    classroom, other_teacher, as_teacher, as_other
):
    for days, status in [(-1, 404), (0, 200), (7, 200)]:
        last_day = timezone.localdate() + timedelta(days)
        given = {"colleague": other_teacher.uid, "last_day": last_day}
        page = as_teacher.post(at("add_teacher", classroom), given, follow=True)
        assert ("in the past" in page.text) == (days < 0)
        assert as_other.get(at("pupils", classroom)).status_code == status
    assert classroom.covers.get().last_day == last_day
    assert "Cover until" in as_other.get(reverse("classrooms:classes")).text


def test_a_cover_teacher_changes_no_settings_and_is_offered_no_removal(
    classroom, teacher, other_teacher, as_teacher, as_other, mia
):
    share(classroom=classroom, teacher=other_teacher, last_day=timezone.localdate())
    as_other.post(at("settings", classroom), {"name": "X", "secret": "pin", "language": "en"})
    classroom.refresh_from_db()
    assert classroom.name == "3b"
    assert "Erase this pupil" not in as_other.get(at("edit_pupil", mia)).text
    page = as_teacher.post(at("remove_teacher", classroom), {"colleague": teacher.uid}, follow=True)
    assert "needs at least one teacher" in page.text


def test_pupils_are_handed_to_a_colleague_after_a_question(
    classroom, other_classroom, mia, as_teacher, as_other
):
    given = {"pupils": mia.uid, "to": other_classroom.uid}
    assert "Only Mr Otto can move" in unmarked(
        as_teacher.post(at("move_pupils", classroom), given).text
    )
    assert as_other.get(at("edit_pupil", mia)).status_code == 404
    as_teacher.post(at("move_pupils", classroom), given | {"sure": ""})
    assert as_other.get(at("edit_pupil", mia)).status_code == 200
    assert as_teacher.get(at("edit_pupil", mia)).status_code == 404


def test_a_cover_teachers_list_neither_adds_to_the_class_nor_takes_from_it(
    classroom, other_teacher, as_other
):
    share(classroom=classroom, teacher=other_teacher, last_day=timezone.localdate())
    page = as_other.post(
        reverse("classrooms:classes"), {"name": "3b", "names": "Mia Koch\nNew Kid"}
    )
    assert (page.context["new"], page.context["doubts"]) == (2, 0)
    before = list(classroom.pupils.all())
    for url in (at("confirm_class_list", classroom), reverse("classrooms:confirm_list")):
        as_other.post(url, form_with("list", page) | {"save": ""})
    assert list(classroom.pupils.all()) == before
    assert other_teacher.classrooms.get().pupils.count() == 2
