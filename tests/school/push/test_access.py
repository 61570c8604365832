"""Who may connect, and when that ends."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from websocket import WebSocketBadStatusException

from classrooms import enrolment, pause, school_year, sharing, teachers
from classrooms.models import SignIn
from practice.attempts.reading import midnight
from school.privacy.erasure import erase_pupils
from school.push.hub import REFUSED
from tests.cast import signed_in, tablet_with
from tests.tables import seated


def test_a_tab_watches_only_what_its_pages_may_show(
    connect, classroom, other_classroom, mia, ben, linh, as_mia, as_teacher
):
    own, bens, foreign = (seated(pupil, "guest") for pupil in (mia, ben, linh))
    ours, theirs = classroom.pk, other_classroom.pk
    connect(as_mia, f"table:{own.pk}", f"pupil:{mia.pk}", f"class:{ours}", f"warm-up:{ours}")
    connect(as_teacher, f"lesson:{ours}", f"tables:{ours}", f"presence:{ours}", f"ways:{ours}")
    for client, topic, options in [
        (as_mia, f"table:{bens.pk}", {}),
        (as_mia, f"table:{foreign.pk}", {}),
        (as_mia, f"table:{'9' * 30}", {}),
        (as_mia, "table:%00", {}),
        (as_mia, f"pupil:{ben.pk}", {}),
        (as_mia, f"class:{theirs}", {}),
        (as_mia, f"lesson:{ours}", {}),
        (as_mia, f"lesson:{ours}", {"path": "/teach/push/"}),
        (as_mia, "", {"origin": "http://other.example.org"}),
        (as_mia, "", {"origin": "null"}),
        (as_teacher, f"lesson:{theirs}", {}),
        (as_teacher, "", {"origin": "http://127.0.0.1:1"}),
        (Client(), "", {}),
        (Client(), "", {"path": "/push/"}),
    ]:
        with pytest.raises(WebSocketBadStatusException, match="status 403"):
            connect(client, topic, **options)


def test_a_tablet_is_cut_off_when_its_sign_in_ends(connect, classroom, other_classroom, mia, ben):
    for pupil, end in [
        (mia, lambda tablet: tablet.post(reverse("classrooms:sign_out"))),
        (mia, lambda _: tablet_with(mia)),
        (mia, lambda _: enrolment.reset_secrets(pupil=mia)),
        (mia, lambda _: pause.sign_out_class(classroom=classroom)),
        (mia, lambda _: enrolment.move_pupils(pupils=[mia], to=other_classroom)),
        (ben, lambda _: erase_pupils(pupils=[ben])),
        (mia, lambda _: school_year.archive(classroom=other_classroom)),
    ]:
        pupil.refresh_from_db()
        tablet = tablet_with(pupil)
        tab = connect(tablet)
        end(tablet)
        assert tab.next() == REFUSED


def test_a_teacher_is_cut_off_when_the_sign_in_or_the_duty_ends(
    connect, classroom, teacher, other_teacher, administrator
):
    def change_duties(**duties):
        usual = {"is_active": True, "is_admin": False, "gains": [classroom]}
        teachers.change_duties(teacher=teacher, **usual | duties)

    classroom.teachers.add(other_teacher)
    for end in [
        lambda browser: browser.post(reverse("classrooms:sign_out")),
        lambda browser: tablet_with(classroom.pupils.first(), client=browser),
        lambda _: teachers.set_password(teacher=teacher, password="another long one"),
        lambda _: change_duties(is_active=False),
        lambda _: change_duties(gains=[], loses=[classroom]),
        lambda _: sharing.remove_teacher(classroom=classroom, teacher=teacher, by=teacher),
    ]:
        change_duties()
        teacher.refresh_from_db()
        browser = signed_in(teacher)
        tab = connect(browser, f"lesson:{classroom.pk}")
        end(browser)
        assert tab.next() == REFUSED


def test_a_cover_teacher_is_cut_off_when_removed_or_at_the_last_midnight(
    connect, classroom, teacher, other_teacher, monkeypatch
):
    today, browser = timezone.localdate(), signed_in(other_teacher)
    sharing.share(classroom=classroom, teacher=other_teacher, last_day=today)
    tab = connect(browser, f"lesson:{classroom.pk}")
    sharing.remove_teacher(classroom=classroom, teacher=other_teacher, by=teacher)
    assert tab.next() == REFUSED

    sharing.share(classroom=classroom, teacher=other_teacher, last_day=today)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))
    address = f"{reverse('push_for_teacher')}?watch=lesson:{classroom.pk}"
    end = midnight(today + timedelta(days=1))
    monkeypatch.setattr(timezone, "now", lambda: end - timedelta(seconds=5))
    assert browser.get(address).json()["check_in"] == 5
    monkeypatch.setattr(timezone, "now", lambda: end)
    assert browser.get(address).status_code == 404


def test_a_connection_does_not_outlast_or_renew_a_sign_in(connect, classroom, as_mia, as_teacher):
    soon = timezone.now() + timedelta(seconds=3)
    SignIn.objects.update(expires_at=soon)
    Session.objects.update(expire_date=soon)
    tabs = connect(as_mia), connect(as_teacher, f"lesson:{classroom.pk}")
    assert [tab.next() for tab in tabs] == [REFUSED, REFUSED]
    assert SignIn.objects.get().expires_at == soon


def test_the_policy_names_the_websocket_for_old_safaris(client, db):
    for secure, address in [(False, "ws://school:8000"), (True, "wss://school:8000")]:
        page = client.get("/join/", headers={"Host": "school:8000"}, secure=secure)
        assert page["Content-Security-Policy"].endswith(f"connect-src 'self' {address}")
