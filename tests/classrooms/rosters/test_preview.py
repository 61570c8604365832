import re

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from classrooms import enrolment
from classrooms.models import Classroom, Group, ListLayout, Pupil, School
from classrooms.names import Name

CLASSES = reverse("classrooms:classes")
TWO_CLASSES = "Name,Class\nIvy Hale,1a\nUwe Roth,1b\nLou Petit,1b"


@pytest.fixture
def paste(as_teacher):
    def paste(names, into=None, name=""):
        url = reverse("classrooms:pupils", args=[into.uid]) if into else CLASSES
        return as_teacher.post(url, {"names": names, "name": name})

    return paste


def press(page, button="save", value="", **changes):
    """Sends the preview's form with the answers that it suggests."""
    html = page.content.decode()
    action, sealed = re.search(
        r'action="([^"]*/list/)".*?"list" value="(.*?)"', html, re.S
    ).groups()
    suggested = re.findall(r'name="(answer-[^"]*)" value="(\w+)"(?: required)? checked', html)
    form = {"list": sealed, button: value, **dict(suggested)}
    if answer := changes.pop("answer", None):
        form |= dict.fromkeys(re.findall(r'name="(answer-[^"]*)"', html), answer)
    return page.client.post(action, form | {k.replace("_", "-"): v for k, v in changes.items()})


def school() -> list[str]:
    pupils = Pupil.objects.order_by("id")
    return [f"{one.first_name}|{one.last_name}|{one.classroom.name}" for one in pupils]


def test_nothing_is_saved_before_the_preview_is_confirmed(paste):
    page = paste("Ivy Hale\nUwe", name="1a")
    assert not Classroom.objects.exists()
    saved = press(page)
    assert school() == ["Ivy|Hale|1a", "Uwe||1a"]
    assert saved.url == reverse("classrooms:pupils", args=[Classroom.objects.get().uid])


def test_a_double_click_and_a_second_import_add_nobody_twice(paste):
    page = paste(TWO_CLASSES)
    press(page), press(page), press(paste(TWO_CLASSES.upper()))
    assert school() == ["Ivy|Hale|1a", "Uwe|Roth|1b", "Lou|Petit|1b"]


def test_a_shorter_list_removes_nobody(paste, classroom):
    page = paste("Koch, Mia\nHale, Ivy", into=classroom)
    assert [page.context[kind] for kind in ("new", "matched", "doubts")] == [1, 1, 0]
    assert len(page.context["classes"][0].not_listed) == 3
    press(page)
    assert classroom.pupils.count() == 5


def test_namesakes_stay_apart_and_can_be_told_apart(paste):
    names = "Ben Roth\nBen Roth\nBen Ritter\nBen Lau\nIvy Hale"
    assert "different children: Ben Roth<" in paste(names).text
    press(paste(names, name="1a")), press(paste(names, name="1a"))
    shown = [pupil.name for pupil in Pupil.objects.order_by("id")]
    assert shown == ["Ben Roth (1)", "Ben Roth (2)", "Ben Ritter", "Ben L.", "Ivy"]


def test_the_teacher_corrects_splits_order_and_class_names(paste):
    page = paste("Name,Class\nAna Gil Ríos,1a\nRoth Uwe,1b\nJo Marsh,1b")
    page = press(page, "swap", "1", first_0="Ana", last_0="Gil Ríos", skip_2="on")
    press(page, class_1="Owls")
    assert school() == ["Ana|Gil Ríos|1a", "Uwe|Roth|Owls"]


@pytest.mark.parametrize(("button", "kept"), [("only", "1b"), ("drop", "1a")])
def test_a_teacher_takes_their_own_class_from_the_schools_list(paste, button, kept):
    press(press(paste(TWO_CLASSES), button, "1"))
    assert Classroom.objects.get().name == kept


def test_a_list_of_one_class_goes_into_the_class_it_was_pasted_into(paste, classroom):
    press(paste("Name,Class\nIvy,Year 3 Blue", into=classroom))
    assert school()[-1] == "Ivy||3b"


@pytest.mark.parametrize("listed", ["Zoe", "Okafor Ben", "Emre Kaya", "Mia K."])
def test_another_spelling_is_in_doubt_and_makes_no_duplicate(paste, classroom, listed):
    before, page = school(), paste(listed, into=classroom)
    assert page.context["doubts"] == 1
    assert press(page).status_code == 302
    assert school() == before


@pytest.mark.parametrize(
    ("answer", "kochs"), [("keep", ["Mia"]), ("update", ["Pia"]), ("add", ["Mia", "Pia"])]
)
def test_a_twin_or_a_slip_is_for_the_teacher_to_say(paste, classroom, answer, kochs):
    asked = press(paste("Pia Koch\nIvy Hale", into=classroom))
    assert "in doubt" in asked.context["error"]
    assert classroom.pupils.count() == 4
    press(asked, answer=answer)
    assert sorted(one.first_name for one in Pupil.objects.filter(last_name="Koch")) == kochs


def test_a_child_listed_in_another_class_moves_there(paste, mia):
    press(paste("Name,Class\nMia Koch,3c\nBen Okafor,3b"))
    mia.refresh_from_db()
    assert (mia.classroom.name, Pupil.objects.count()) == ("3c", 4)


def test_a_colleagues_class_and_pupils_are_never_matched(paste, other_classroom):
    page = paste("Linh", name="4a")
    assert page.context["new"] == 1
    assert "A colleague has a class of this name" in page.text


def test_one_class_that_is_too_large_saves_none(paste):
    names = "".join(f"Pupil {number},1b\n" for number in range(enrolment.MOST_PUPILS + 1))
    refused = press(paste(f"Name,Class\nIvy,1a\n{names}"))
    assert "1b would have more than 200" in refused.context["error"]
    assert not Classroom.objects.exists()


def test_a_list_without_a_class_asks_for_one(paste):
    asked = press(paste("Ivy"))
    assert asked.context["error"] == "Give the class a name."
    press(asked, class_0="1a")
    assert school() == ["Ivy||1a"]


def test_a_whole_school_fits_in_one_form(paste):
    names = "".join(f"Pupil {number},{number // 25}x\n" for number in range(1200))
    page = paste(f"Name,Class\n{names}")
    assert page.text.count('name="first-') == 500
    press(page)
    assert Pupil.objects.count() == 1200


def test_private_columns_are_neither_shown_nor_stored(as_teacher):
    content = b"Name,Born,Address\nIvy Hale,2018-05-04,Mill Lane\n,2018-05-04,Mill Lane"
    page = as_teacher.post(CLASSES, {"name": "1a", "file": SimpleUploadedFile("a.csv", content)})
    press(page)
    sessions = [session.get_decoded() for session in Session.objects.all()]
    everything = f"{page.text}{sessions}{list(Pupil.objects.values())}"
    assert "Hale" in everything
    assert "Mill Lane" not in everything
    assert "2018-05" not in everything


def test_a_large_upload_is_refused_without_touching_the_disk(as_teacher):
    page = as_teacher.post(CLASSES, {"file": SimpleUploadedFile("a.csv", b"Ivy\n" * 1_400_000)})
    assert "larger than 5 MB" in page.text
    assert not hasattr(page.context["form"].files["file"], "temporary_file_path")


def test_refused_names_stay_in_the_box(paste):
    page = paste("<table>Uwe Roth", name="1a")
    assert "cannot be read" in page.text
    assert "Uwe Roth" in page.text


def taken_for(page):
    return [(one.heading, one.kind) for one in page.context["draft"].columns]


def test_unclear_columns_are_chosen_in_the_preview(paste):
    page = paste("Ivy,Hale,Leeds\nUwe,Roth,Bonn", name="1a")
    assert "not clear which column" in page.text
    assert "There are no pupils" in press(page).text
    page = press(page, column_0="first_name", column_1="last_name")
    assert school() == []  # what was read anew is shown first
    press(page)
    assert school() == ["Ivy|Hale|1a", "Uwe|Roth|1a"]
    assert not ListLayout.objects.exists()


def test_a_choice_is_remembered_for_those_headings_and_that_teacher(paste, other_teacher):
    page = press(paste("Suku;Etu;Luokka\nLaine;Aino;1a"), headings="yes")
    press(press(page, column_0="last_name", column_1="first_name"))
    page = paste("Lista 2030\nSUKU,ETU,LUOKKA\nKoski,Eero,1a")
    assert taken_for(page) == [("SUKU", "last_name"), ("ETU", "first_name"), ("LUOKKA", "class")]
    press(page)
    assert school() == ["Aino|Laine|1a", "Eero|Koski|1a"]
    assert "suku" not in str(list(ListLayout.objects.values())).lower()
    ListLayout.objects.update(teacher=other_teacher)
    assert not paste("Suku;Etu;Luokka\nLaine;Aino;1a").context["draft"].fingerprint


def test_a_child_once_taken_for_headings_is_not_dropped_for_good(paste):
    names = "Hale;Ivy\nRoth;Uwe"
    press(press(paste(names, name="1a"), headings="yes"))
    press(press(paste(names, name="1b"), headings="no"), answer="add")
    assert not ListLayout.objects.exists()
    assert len(paste(names).context["draft"].entries) == 2


def test_a_wide_list_has_its_unused_columns_folded_away(paste):
    page = paste("A,B,C,D,Name,E,F,G,H\n1,2,3,4,Ivy,5,6,7,8", name="1a")
    assert [name for name, _column in page.context["columns"]] == ["column-4"]
    assert page.text.count('name="column-') == 9


def test_a_typed_class_name_outlasts_another_choice(paste):
    press(press(paste("Hale,Ivy"), class_0="1a", column_0="first_name", column_1="last_name"))
    assert school() == ["Hale|Ivy|1a"]


def test_the_encoding_is_named_and_can_be_changed(as_teacher):
    def upload(encoding):
        file = SimpleUploadedFile("a.csv", "Name\nBożena Zięba".encode(encoding))
        return as_teacher.post(CLASSES, {"name": "1a", "file": file})

    assert 'name="encoding"' not in upload("utf-8").text
    page = upload("cp1250")
    assert re.search(r'<option value="(cp1252|mac-roman|cp850)" selected', page.text)
    press(press(page, encoding="cp1250"))
    assert school() == ["Bożena|Zięba|1a"]


def test_a_group_column_sorts_new_and_known_pupils(paste, classroom, mia):
    def members():
        return {
            one.name: sorted(p.first_name for p in one.pupils.all()) for one in Group.objects.all()
        }

    classroom.groups.create(name="Choir").pupils.add(mia)
    press(paste('Name,Group\nMia Koch,Red\nIvy Hale,"red, Blue"\nUwe Roth,', into=classroom))
    assert members() == {"Choir": ["Mia"], "Red": ["Ivy", "Mia"], "Blue": ["Ivy"]}
    press(paste("Name,Group\nMia Koch,Blue\nUwe Roth,Red", into=classroom))
    assert members() == {"Choir": ["Mia"], "Red": ["Ivy", "Uwe"], "Blue": ["Ivy", "Mia"]}


def test_too_many_groups_save_nothing(paste):
    rows = "".join(f"Pupil {number},1b,G{number}\n" for number in range(31))
    assert "30 groups" in press(paste(f"Name,Class,Group\nIvy,1a,\n{rows}")).context["error"]
    assert not Classroom.objects.exists()


def test_the_message_says_what_happened(paste, mia):
    def told(names):
        saved = press(paste(names))
        return [str(one) for one in saved.client.get(saved.url).context["messages"]]

    moves = "Name,Class\nMia Koch,3c\nBen Okafor,3c\nIvy Hale,3b"
    assert told("Name,Class\nIvy Hale,3b") == ["1 pupil added."]
    assert told(moves) == ["2 pupils moved."]
    assert told(moves) == ["Everyone in the list is already there."]


@pytest.mark.parametrize(("of_school", "expected"), [("", "fr"), ("de", "de")])
def test_a_new_class_speaks_the_schools_language_or_its_teachers(
    paste, teacher, of_school, expected
):
    School.objects.create(pk=1, language=of_school)
    teacher.language = "fr"
    teacher.save()
    press(paste("Ivy", name="1a")), paste("", name="1b")
    assert [one.language for one in Classroom.objects.all()] == [expected, expected]


def test_a_namesake_in_another_own_class_is_never_moved_unasked(paste, teacher):
    enrolment.create_classroom(teacher=teacher, name="2a", names=[Name("Ben", "Roth")])
    asked = press(paste("Ben Roth", name="1a"))
    assert school() == ["Ben|Roth|2a"]
    press(asked, answer="add")
    assert school() == ["Ben|Roth|2a", "Ben|Roth|1a"]
