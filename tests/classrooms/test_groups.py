from django.urls import reverse

from classrooms.enrolment import move_pupils
from classrooms.groups import groups_of, put_in_group
from school.privacy.erasure import erase_pupils
from school.privacy.export import export_pupil
from tests.pages import form_with


def members(classroom):
    return {one.name: {pupil.name for pupil in one.pupils.all()} for one in groups_of(classroom)}


def test_a_group_is_found_in_any_spelling_and_holds_only_its_class(classroom, mia, ben, linh):
    put_in_group(classroom=classroom, name="Füchse", pupils=[mia, linh])
    put_in_group(classroom=classroom, name=" FÜCHSE ", pupils=[mia, ben])
    assert members(classroom) == {"Füchse": {mia.name, ben.name}}


def test_pupils_who_move_or_are_erased_leave_their_groups(classroom, mia, ben, other_classroom):
    put_in_group(classroom=classroom, name="Owls", pupils=[mia, ben])
    assert export_pupil(mia)["shared"]["classrooms.group"][0]["name"] == "Owls"
    move_pupils(pupils=[mia], to=other_classroom)
    erase_pupils(pupils=[ben])
    assert members(classroom) == {"Owls": set()}


def test_groups_are_made_renamed_and_deleted_on_one_sheet(classroom, mia, ben, as_teacher):
    url = reverse("classrooms:groups", args=[classroom.uid])
    new = {"name-0": "A", "pupils-0": mia.uid, "name-1": "B", "pupils-1": [mia.uid, ben.uid]}
    first = form_with("name-0", as_teacher.get(url)) | new
    for _ in range(2):
        as_teacher.post(url, first)
    assert members(classroom) == {"A": {"Mia"}, "B": {"Mia", "Ben"}}
    sheet = form_with("name-0", as_teacher.get(url))
    for wrong, cause in [({"name-1": "a"}, "same name"), ({"pupils-2": ben.uid}, "a name")]:
        assert cause in as_teacher.post(url, sheet | wrong).text
    as_teacher.post(url, sheet | {"name-0": "B", "name-1": "A", "pupils-1": ben.uid})
    assert members(classroom) == {"B": {"Mia"}, "A": {"Ben"}}
    # The same page again, which is stale by now.
    as_teacher.post(url, sheet | {"delete": sheet["group-0"]})
    assert members(classroom) == {"A": {"Ben"}}


def test_cards_are_printed_for_a_group_and_for_nobody_unticked(classroom, mia, as_teacher):
    group = put_in_group(classroom=classroom, name="Owls", pupils=[mia])
    url = reverse("classrooms:cards", args=[classroom.uid])
    assert [c.pupil for c in as_teacher.get(url, {"group": group.uid}).context["cards"]] == [mia]
    assert "Tick the pupils" in as_teacher.get(url, {"ticked": ""}, follow=True).text
