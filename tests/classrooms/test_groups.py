from classrooms.enrolment import move_pupils
from classrooms.groups import groups_of, put_in_group
from school.privacy.erasure import erase_pupils
from school.privacy.export import export_pupil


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
