"""How pupils get in, and how guessing is slowed down."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms import sign_in_checks, tablets, throttle
from classrooms.enrolment import add_pupils, change_code
from classrooms.models import Classroom, SignIn, Throttle
from classrooms.names import Name
from tests.cast import signed_in, tablet_with

JOIN = reverse("classrooms:class_code")
NAMES = reverse("classrooms:names")


def home(pupil):
    return reverse("practice:home", args=[pupil.uid])


def tablet_of(classroom):
    client = Client()
    client.post(JOIN, {"code": classroom.code})
    return client


def new_tablet():
    client = Client()
    client.get(JOIN)
    return client


def guess(client, pupil, secret):
    return client.post(reverse("classrooms:secret", args=[pupil.uid]), {"secret": secret})


@pytest.mark.parametrize(
    "spell",
    [str.lower, " {} ".format, "-".join, lambda code: "".join(chr(ord(c) + 0xFEE0) for c in code)],
)
def test_a_class_code_is_read_however_it_is_typed(client, classroom, spell):
    assert client.post(JOIN, {"code": spell(classroom.code)}).url == NAMES


def test_the_list_shows_first_names_only(classroom):
    page = tablet_of(classroom).get(NAMES).text
    assert "Mia" in page
    assert "Koch" not in page


def test_a_tablet_remembers_its_class_until_the_code_changes(as_mia, classroom):
    as_mia.post(reverse("classrooms:sign_out"))
    assert as_mia.get("/", follow=True).redirect_chain[-1][0] == NAMES
    change_code(classroom=classroom)
    assert as_mia.get("/", follow=True).redirect_chain[-1][0] == JOIN


def test_an_archived_class_does_not_open(classroom):
    tablet = tablet_of(classroom)
    Classroom.objects.update(archived_at=timezone.now())
    assert tablet.get(NAMES).url == JOIN
    assert "No class has this code" in tablet.post(JOIN, {"code": classroom.code}).text


def test_pictures_count_only_in_their_order(classroom, mia):
    tablet = tablet_of(classroom)
    assert "not it" in guess(tablet, mia, " ".join(reversed(mia.pictures.split()))).text
    assert "not it" in guess(tablet, mia, mia.pin).text
    guess(tablet, mia, mia.pictures)
    assert tablet.get(home(mia)).status_code == 200


def test_a_class_can_use_pins(classroom, mia):
    Classroom.objects.update(secret="pin")
    tablet = tablet_of(classroom)
    assert "not it" in guess(tablet, mia, mia.pictures).text
    assert guess(tablet, mia, " ".join(mia.pin)).status_code == 302


def test_wrong_guesses_lock_one_pupil_on_every_tablet_until_unlocked(classroom, mia, ben):
    for _ in range(throttle.PUPIL.tries):
        guess(tablet_of(classroom), mia, "wrong")
    tablet = tablet_of(classroom)
    assert guess(tablet, mia, mia.pictures).status_code == 429
    assert guess(tablet, ben, ben.pictures).status_code == 302
    sign_in_checks.unlock_pupil(pupil=mia)
    assert guess(tablet, mia, mia.pictures).status_code == 302


def test_each_wait_is_longer_than_the_last(classroom, mia):
    tablet, waits = tablet_of(classroom), []
    for _ in range(3):
        for _ in range(throttle.PUPIL.tries):
            guess(tablet, mia, "wrong")
        waits.append(guess(tablet, mia, "wrong").context["minutes"])
        Throttle.objects.update(blocked_until=timezone.now())
    assert waits == [2, 4, 8]


def test_wrong_codes_stop_one_tablet_and_not_its_neighbour(classroom):
    tablet = new_tablet()
    for _ in range(throttle.TABLET.tries):
        tablet.post(JOIN, {"code": "AAAAAA"})
    assert tablet.post(JOIN, {"code": classroom.code}).status_code == 429
    assert new_tablet().post(JOIN, {"code": classroom.code}).status_code == 302
    sign_in_checks.unlock_classroom(classroom=classroom)
    assert tablet.post(JOIN, {"code": classroom.code}).status_code == 302


def test_a_guesser_on_the_schools_address_does_not_lock_out_classes_in_use(
    classroom, other_classroom
):
    Classroom.objects.filter(pk=other_classroom.pk).update(
        opened_at=timezone.now() - timedelta(days=1)
    )
    for number in range(throttle.ADDRESS.tries):
        sign_in_checks.find_classroom(typed="AAAAAA", tablet=str(number), address="127.0.0.1")
    assert new_tablet().post(JOIN, {"code": classroom.code}).status_code == 302
    assert new_tablet().post(JOIN, {"code": other_classroom.code}).status_code == 429


def test_one_tap_signs_out_everyone_on_the_tablet(mia, ben):
    tablet = tablet_with(mia, ben)
    assert [tablet.get(home(pupil)).status_code for pupil in (mia, ben)] == [200, 200]
    tablet.post(reverse("classrooms:sign_out"))
    assert [tablet.get(home(pupil)).url for pupil in (mia, ben)] == [NAMES, NAMES]


def test_a_partner_can_leave_alone(mia, ben):
    tablet = tablet_with(mia, ben)
    tablet.post(reverse("classrooms:leave_tablet", args=[ben.uid]))
    assert [tablet.get(home(pupil)).status_code for pupil in (mia, ben)] == [200, 404]


def test_signing_in_elsewhere_ends_the_forgotten_sign_in(as_mia, mia):
    tablet_with(mia)
    assert as_mia.get(home(mia)).url == NAMES


def test_a_full_tablet_says_so(classroom):
    tablet = tablet_with(*classroom.pupils.all()[: tablets.MOST_PUPILS])
    [late] = add_pupils(classroom=classroom, names=[Name("Ada")])
    assert "tablet is full" in guess(tablet, late, late.pictures).text


def test_a_pupil_signing_in_signs_the_teacher_out(teacher, mia):
    tablet = tablet_with(mia, client=signed_in(teacher))
    assert tablet.get(reverse("classrooms:classes")).status_code == 302


def test_an_expired_sign_in_sends_the_whole_page_to_the_door(as_mia, mia):
    SignIn.objects.update(expires_at=timezone.now())
    assert as_mia.get(home(mia), headers={"HX-Request": "true"})["HX-Redirect"] == NAMES


def test_a_page_left_open_does_not_keep_its_pupil_signed_in(as_mia, mia):
    soon = timezone.now() + timedelta(minutes=1)
    SignIn.objects.update(expires_at=soon)
    as_mia.get(reverse("practice:game_calls", args=[mia.uid]), {"stamp": "1"})
    as_mia.get(reverse("practice:pulse"))
    assert SignIn.objects.get().expires_at == soon
    as_mia.get(home(mia))
    assert SignIn.objects.get().expires_at > soon


def test_no_page_is_kept_by_the_browser(as_mia, mia):
    assert as_mia.get(home(mia))["Cache-Control"] == "no-store"
