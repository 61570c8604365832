from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from classrooms import school_year
from classrooms.enrolment import create_classroom, move_pupils
from classrooms.models import Classroom, School
from tests.cast import signed_in
from tests.pages import form_with

PAGE = reverse("classrooms:new_year")


@pytest.fixture
def head(administrator):
    return signed_in(administrator)


def form(head, classroom):
    return form_with(f"what-{classroom.uid}", head.get(PAGE))


def undo(head):
    return head.post(PAGE, form_with("seen", head.get(PAGE)) | {"undo": ""}, follow=True)


def classes():
    return list(Classroom.objects.order_by("pk").values())


def test_the_year_belongs_to_the_school(head, teacher, classroom, other_classroom):
    school_year.archive(classroom=(old := create_classroom(teacher=teacher, name="old")))
    head.post(PAGE, form(head, classroom) | {f"what-{classroom.uid}": ""})
    create_classroom(teacher=teacher, name="new")
    school_year.bring_back(classroom=old)
    began = School.current().year_began_at
    assert began
    assert [one["year_began_at"] for one in classes()] == [began] * 4


def test_a_second_start_presets_nothing_and_the_first_can_be_undone(
    head, classroom, other_classroom
):
    Classroom.objects.update(year_level=3)
    before, first = classes(), form(head, classroom) | {f"what-{other_classroom.uid}": "leaves"}
    head.post(PAGE, first)
    after = classes()
    assert (after[0]["name"], after[0]["year_level"]) == ("4b", 4)
    assert "changed after you opened" in head.post(PAGE, first).text
    assert "The year began on" in head.get(PAGE).text
    assert "Nothing was chosen" in head.post(PAGE, form(head, classroom)).text
    assert classes() == after
    undo(head)
    assert (classes(), School.current().year_began_at) == (before, None)


def test_a_missed_class_goes_up_once_and_the_year_keeps_its_day(head, classroom):
    what, name = f"what-{classroom.uid}", f"name-{classroom.uid}"
    Classroom.objects.update(year_level=3)
    head.post(PAGE, form(head, classroom) | {what: ""})
    started, late = classes(), form(head, classroom) | {what: "up", name: "4b"}
    for _ in range(2):
        head.post(PAGE, late)
    assert classes() == [started[0] | {"name": "4b", "year_level": 4}]
    undo(head)
    assert classes() == started


def test_a_year_later_the_classes_are_preset_again(head, classroom):
    head.post(PAGE, form(head, classroom))
    School.objects.update(year_began_at=timezone.now() - timedelta(days=330))
    assert not head.get(PAGE).context["can_undo"]
    head.post(PAGE, form(head, classroom))
    assert classes()[0]["name"] == "5b"
    assert timezone.localdate(School.current().year_began_at) == timezone.localdate()


def test_an_undo_keeps_newer_changes(head, classroom, other_classroom):
    head.post(PAGE, form(head, classroom))
    school_year.change_classroom(classroom=classroom, name="Owls")
    undo(head)
    assert [one["name"] for one in classes()] == ["Owls", "4a"]


def test_no_start_undo_or_return_makes_two_classes_of_one_name(
    head, teacher, classroom, as_teacher
):
    stays, refusal = create_classroom(teacher=teacher, name="4 B"), "Two classes would be called"
    before = classes()
    assert refusal in head.post(PAGE, form(head, classroom) | {f"what-{stays.uid}": ""}).text
    assert (classes(), School.current().year_began_at) == (before, None)
    head.post(PAGE, form(head, classroom) | {f"what-{stays.uid}": "leaves"})
    archive = reverse("classrooms:archive", args=[stays.uid])
    assert refusal in as_teacher.post(archive, {"bring_back": ""}, follow=True).text
    create_classroom(teacher=teacher, name="3b")
    assert refusal in undo(head).text
    assert [one.name for one in school_year.in_use()] == ["3b", "4b"]


def test_classes_that_shared_a_name_go_up_and_back_together(head, classroom, other_teacher):
    create_classroom(teacher=other_teacher, name="3b")
    head.post(PAGE, form(head, classroom))
    assert [one["name"] for one in classes()] == ["4b", "4b"]
    undo(head)
    assert [one["name"] for one in classes()] == ["3b", "3b"]


def test_an_upgrade_gives_the_year_to_the_school_and_to_classes_made_since(
    teacher, classroom, other_classroom, mia
):
    began = timezone.now() - timedelta(days=30)
    school_year.change_classroom(classroom=classroom, year_began_at=began)
    move_pupils(pupils=[mia], to=create_classroom(teacher=teacher, name="new"))
    import_module("classrooms.migrations.0004_groups_and_roles").give_the_school_its_year(
        apps, None
    )
    assert School.current().year_began_at == began
    assert [one["year_began_at"] for one in classes()] == [began, None, began]


def test_the_page_that_says_the_year_has_begun_can_undo_it(head, classroom):
    before = classes()
    begun = head.post(PAGE, form(head, classroom), follow=True)
    assert "has begun" in begun.text
    head.post(PAGE, form_with("seen", begun) | {"undo": ""})
    assert classes() == before
    assert 'name="undo"' not in head.get(reverse("classrooms:school")).text
