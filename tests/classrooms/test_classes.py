import pytest
from django.urls import reverse

from classrooms import enrolment, school_year, throttle
from classrooms.models import Classroom, SignIn
from classrooms.names import Name
from practice.drills.assigning import set_drill
from practice.drills.starting import start_drill
from practice.exercises.mixes import Mix
from practice.models.assignments import drills_for
from tests.cast import signed_in
from tests.practice.known_puzzle import rolls_in


def at(name, thing) -> str:
    return reverse(f"classrooms:{name}", args=[thing.uid])


@pytest.fixture
def parallel(teacher):
    return enrolment.create_classroom(teacher=teacher, name="3c", names=[Name("Mia", "Stern")])


@pytest.fixture
def drill(classroom):
    recipe = rolls_in("plus-minus")
    return set_drill(classroom=classroom, title="Monday", mix=Mix.cracking(recipe), length=3)


def test_the_teacher_sees_passwords_again_and_unlocks(classroom, mia, as_teacher):
    for _ in range(throttle.PUPIL.tries):
        throttle.PUPIL.guess(mia.pk, lambda: False)
    page = as_teacher.get(at("pupils", classroom))
    row = page.text.partition("Mia Koch")[2].partition("</tr>")[0]
    places = [row.index(f'alt="{picture}"') for picture in mia.pictures.split()]
    assert places == sorted(places)
    assert "Locked" in row
    assert "Locked" not in as_teacher.post(at("unlock_pupil", mia), follow=True).text


def test_settings_are_saved_but_not_under_another_own_classs_name(classroom, parallel, as_teacher):
    settings = {"name": "Owls", "secret": "pin", "language": "de", "notation": "cross"}
    assert (
        "already have a class"
        in as_teacher.post(at("settings", classroom), settings | {"name": "3 C"}).text
    )
    as_teacher.post(at("settings", classroom), settings)
    assert Classroom.objects.values(*settings).get(pk=classroom.pk) == settings


def test_a_pupils_page_sets_name_language_and_supports(mia, ben, as_teacher):
    given = {"first_name": "Ben", "last_name": "Koch", "language": "fr", "dice": "pips"}
    as_teacher.post(at("edit_pupil", mia), given | {"large_type": "on", "read_aloud": "on"})
    mia.refresh_from_db(), ben.refresh_from_db()
    assert (mia.name, ben.name, mia.language, mia.dice) == ("Ben K.", "Ben O.", "fr", "pips")
    assert (mia.large_type, mia.read_aloud, mia.no_motion, mia.untimed) == (
        True,
        True,
        False,
        False,
    )


def test_a_class_has_several_teachers_but_never_none(classroom, teacher, other_teacher, as_teacher):
    as_teacher.post(at("add_teacher", classroom), {"colleague": other_teacher.uid})
    as_colleague = signed_in(other_teacher)
    as_teacher.post(at("remove_teacher", classroom), {"colleague": teacher.uid})
    assert as_teacher.get(at("pupils", classroom)).status_code == 404
    as_colleague.post(at("remove_teacher", classroom), {"colleague": other_teacher.uid})
    assert as_colleague.get(at("pupils", classroom)).status_code == 200


def test_moved_pupils_keep_their_work_and_card(
    classroom, parallel, drill, mia, ben, as_mia, as_teacher
):
    run, card = start_drill(pupil=mia, drill=drill), mia.card
    as_teacher.post(
        at("move_pupils", classroom), {"pupils": [mia.uid, ben.uid], "to": parallel.uid}
    )
    mia.refresh_from_db()
    assert [one.name for one in enrolment.pupils_of(parallel)] == ["Ben", "Mia K.", "Mia S."]
    assert (mia.runs.get(), mia.card) == (run, card)
    assert not SignIn.objects.exists()


def test_pupils_are_not_taken_from_a_colleague_nor_handed_over_unasked(
    classroom, parallel, mia, linh, as_teacher
):
    as_teacher.post(at("move_pupils", classroom), {"pupils": mia.uid, "to": linh.classroom.uid})
    as_teacher.post(at("move_pupils", classroom), {"pupils": linh.uid, "to": parallel.uid})
    assert [one.pupils.count() for one in (classroom, parallel, linh.classroom)] == [4, 1, 1]


def test_a_class_is_deleted_only_without_pupils_and_their_work(
    classroom, parallel, drill, mia, as_teacher
):
    run = start_drill(pupil=mia, drill=drill)
    enrolment.move_pupils(pupils=list(classroom.pupils.all()), to=parallel)
    for one in (classroom, parallel):
        assert "Archive it instead" in as_teacher.post(at("delete_class", one), follow=True).text
    run.delete()
    as_teacher.post(at("delete_class", classroom))
    assert Classroom.objects.get() == parallel


def test_an_archived_class_lets_no_pupil_in(classroom, mia, as_mia, as_teacher):
    def tries() -> bool:
        as_mia.post(reverse("classrooms:class_code"), {"code": classroom.code})
        as_mia.post(at("secret", mia), {"secret": mia.pictures})
        return SignIn.objects.exists()

    as_teacher.post(at("archive", classroom))
    assert not tries()
    assert as_teacher.get(reverse("classrooms:classes")).context["archived"] == [classroom]
    as_teacher.post(at("archive", classroom), {"bring_back": ""})
    assert tries()


@pytest.mark.parametrize(
    ("name", "suggested"),
    [
        ("3b", "4b"),
        ("09a", "10a"),
        ("CE2 A", "CM1 A"),
        ("三(1)班", "四(1)班"),
        ("Owls 2026", "Owls 2026"),
    ],
)
def test_next_years_name_is_suggested(name, suggested):
    assert school_year.name_next_year(name) == suggested


def test_in_a_new_year_classes_go_up_leave_or_stay(
    administrator, classroom, parallel, other_classroom, drill, mia
):
    run, as_head = start_drill(pupil=mia, drill=drill), signed_in(administrator)
    assert 'value="4b"' in as_head.get(reverse("classrooms:new_year")).text
    choices = {
        f"what-{classroom.uid}": "up",
        f"name-{classroom.uid}": "4b",
        f"what-{other_classroom.uid}": "leaves",
        f"name-{parallel.uid}": "4c",
    }
    as_head.post(reverse("classrooms:new_year"), choices)
    assert [one.name for one in school_year.in_use()] == ["3c", "4b"]
    mia.refresh_from_db()
    assert (mia.runs.get(), list(drills_for(mia))) == (run, [])
