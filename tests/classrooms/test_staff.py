import io
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms import teachers
from classrooms.models import Invitation, School, Teacher
from tests.cast import PASSWORD, signed_in

SIGN_IN, CLASSES = reverse("classrooms:teacher_sign_in"), reverse("classrooms:classes")
ACCOUNT, STAFF = reverse("classrooms:account"), reverse("classrooms:staff")
NEW = {"password": "lasers and dice", "repeated": "lasers and dice"}


def gets_in(name, password=PASSWORD) -> bool:
    return Client().post(SIGN_IN, {"name": name, "password": password}).status_code == 302


def page_of(teacher) -> str:
    return reverse("classrooms:staff_member", args=[teacher.uid])


@pytest.fixture
def as_head(administrator):
    return signed_in(administrator)


def test_only_the_newest_first_link_works_and_only_once(db, client):
    old, new = (
        reverse("classrooms:accept", args=[teachers.invite_first_administrator()]) for _ in "12"
    )
    assert client.post(old, NEW | {"name": "Early"}).status_code == 404
    assert client.post(new, NEW | {"name": "Ms Head"}).url == CLASSES
    assert Client().post(new, NEW | {"name": "Late"}).status_code == 404
    assert Teacher.objects.get().is_admin
    assert teachers.invite_first_administrator() is None


def test_a_language_picked_at_the_door_becomes_the_teachers(teacher, client):
    client.post(reverse("classrooms:language"), {"language": "es"})
    client.post(SIGN_IN, {"name": "MS  LANG", "password": PASSWORD})
    assert '<html lang="es"' in client.get(CLASSES).text


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"name": "ms lang"}, "Another teacher has this name"),
        ({"password": "password", "repeated": "password"}, "too common"),
        ({"repeated": "something else"}, "not the same"),
    ],
)
def test_a_refused_account_does_not_use_up_the_invitation(teacher, client, given, cause):
    link = reverse("classrooms:accept", args=[teachers.invite()])
    assert cause in client.post(link, NEW | {"name": "Mr Neu"} | given).text
    assert client.post(link, NEW | {"name": "Mr Neu"}).status_code == 302
    assert not Teacher.objects.get(name="Mr Neu").is_admin


def test_invitations_expire_and_can_be_withdrawn(as_head, client):
    expired = as_head.post(STAFF, follow=True).context["link"]
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(expired).status_code == 404
    withdrawn = as_head.post(STAFF, follow=True).context["link"]
    assert client.get(withdrawn).status_code == 200
    as_head.post(STAFF, {"withdraw": ""})
    assert client.get(withdrawn).status_code == 404


def test_five_wrong_passwords_block_that_account_only(teacher, other_teacher, client):
    for _ in range(5):
        assert not gets_in("Ms Lang", "guess")
    blocked = client.post(SIGN_IN, {"name": "Ms Lang", "password": PASSWORD})
    assert "Try again in 1 minute." in blocked.text
    assert gets_in("Mr Otto")


@pytest.mark.parametrize(("wanted", "reached"), [(ACCOUNT, ACCOUNT), ("//example.org/", CLASSES)])
def test_signing_in_leads_on_within_the_site(teacher, client, wanted, reached):
    given = {"name": "Ms Lang", "password": PASSWORD}
    assert client.post(f"{SIGN_IN}?next={wanted}", given).url == reached


def test_a_reset_link_replaces_the_password_and_ends_old_sessions(as_head, teacher, as_teacher):
    replaced, link = (
        as_head.post(page_of(teacher), {"reset": ""}, follow=True).context["link"] for _ in "12"
    )
    assert Client().post(replaced, NEW).status_code == 404
    assert Client().post(link, NEW).url == CLASSES
    assert Client().post(link, NEW).status_code == 404
    assert (gets_in("Ms Lang"), gets_in("Ms Lang", NEW["password"])) == (False, True)
    assert as_teacher.get(CLASSES).status_code == 302


def test_a_deactivated_teacher_is_out_and_their_class_is_handed_over(
    as_head, teacher, as_teacher, other_teacher, classroom
):
    link = as_head.post(page_of(teacher), {"reset": ""}, follow=True).context["link"]
    as_head.post(page_of(teacher), {"save": "", "classrooms": classroom.uid})
    assert as_teacher.get(CLASSES).status_code == 302
    assert not gets_in("Ms Lang")
    assert Client().get(link).status_code == 404
    assert list(as_head.get(STAFF).context["orphans"]) == [classroom]
    as_head.post(
        page_of(other_teacher), {"save": "", "is_active": "on", "classrooms": classroom.uid}
    )
    assert list(other_teacher.classrooms.all()) == [classroom]
    assert not as_head.get(STAFF).context["orphans"]


def test_the_last_administrator_stays_one(as_head, administrator):
    refused = as_head.post(page_of(administrator), {"save": "", "is_active": "on"})
    assert "at least one administrator" in refused.text
    assert Teacher.objects.get().is_admin


def test_changing_ones_password_takes_the_current_one(as_teacher):
    assert "do not match" in as_teacher.post(ACCOUNT, NEW | {"current": "guess"}).text
    as_teacher.post(ACCOUNT, NEW | {"current": PASSWORD})
    assert gets_in("Ms Lang", NEW["password"])
    assert as_teacher.get(CLASSES).status_code == 200


def test_a_teachers_language_comes_before_the_schools(as_head, as_teacher):
    as_head.post(reverse("classrooms:school"), {"language": "de"})
    assert '<html lang="de"' in as_teacher.get(CLASSES).text
    as_teacher.post(ACCOUNT, {"name": "Ms Long", "language": "fr"})
    assert '<html lang="fr"' in as_teacher.get(CLASSES).text
    assert gets_in("Ms Long")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("10.0.0.5:8000/", "http://10.0.0.5:8000"),
        ("HTTPS://Maths.example", "https://maths.example"),
        ("localhost:8000", ""),
        ("javascript://x", ""),
        ("[:]", ""),
    ],
)
def test_the_schools_address_must_be_one_that_tablets_can_reach(as_head, typed, kept):
    as_head.post(reverse("classrooms:school"), {"address": typed})
    assert School.current().address == kept


def test_a_command_recovers_a_locked_out_administrator(administrator, teacher):
    for _ in range(5):
        gets_in("Ms Head", "guess")
    call_command("recover_admin", stdout=(out := io.StringIO()))
    assert gets_in("Ms Head", re.search(r"Password: (\S+)", out.getvalue())[1])
    with pytest.raises(CommandError, match="No teacher is called 'Nobody'"):
        call_command("recover_admin", "Nobody")


def test_reactivating_a_teacher_signs_no_old_browser_in(as_head, teacher, as_teacher):
    as_head.post(page_of(teacher), {"save": ""})
    as_head.post(page_of(teacher), {"save": "", "is_active": "on"})
    assert as_teacher.get(CLASSES).status_code == 302
    assert gets_in("Ms Lang")


def test_a_reload_neither_makes_nor_ends_a_link(as_head, teacher):
    for url, button in [(page_of(teacher), {"reset": ""}), (STAFF, {})]:
        page = as_head.post(url, button, follow=True)
        assert page.request["REQUEST_METHOD"] == "GET"
        assert "link" not in as_head.get(url).context
        assert Client().get(page.context["link"]).status_code == 200
    assert Invitation.objects.count() == 2
