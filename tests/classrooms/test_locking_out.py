"""A child's wrong guesses must not keep others out, and guessing must stay slow."""

from contextlib import suppress
from datetime import timedelta
from itertools import cycle

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms import sign_in_checks, throttle
from classrooms.browsers import COOKIE, Browser
from classrooms.enrolment import add_pupils
from classrooms.models import Throttle
from classrooms.names import Name
from tests.cast import PASSWORD, tablet_with
from tests.classrooms.test_sign_in_checks import guess, tablet_of


def try_password(browser, teacher, password) -> bool:
    sent = {"name": teacher.name, "password": password}
    let_in = browser.post(reverse("classrooms:teacher_sign_in"), sent).status_code == 302
    browser.post(reverse("classrooms:sign_out"))
    return let_in


def lock_out(pupil):
    for _ in range(throttle.PUPIL.tries):
        guess(tablet_of(pupil.classroom), pupil, "wrong")


def test_the_teachers_laptop_works_while_a_tablet_waits(teacher, other_teacher):
    laptop, tablet = Client(), Client()
    assert try_password(laptop, teacher, PASSWORD)
    assert try_password(tablet, other_teacher, PASSWORD)
    for _ in range(20):
        try_password(tablet, teacher, "wrong")
    assert not try_password(laptop, teacher, "a slip of the finger")
    assert try_password(laptop, teacher, PASSWORD)
    assert not try_password(tablet, teacher, PASSWORD)
    assert not try_password(Client(), teacher, PASSWORD)


def test_a_tablet_that_the_teacher_once_used_cannot_lock_the_laptop_either(teacher):
    laptop, tablet = Client(), Client()
    assert all(try_password(browser, teacher, PASSWORD) for browser in (laptop, tablet))
    for guesser in [Client()] * 5 + [tablet] * 20:
        try_password(guesser, teacher, "wrong")
    assert not try_password(tablet, teacher, PASSWORD)
    assert try_password(laptop, teacher, PASSWORD)


def test_the_laptop_knows_a_teacher_who_changed_their_name(teacher, as_teacher):
    as_teacher.post(reverse("classrooms:account"), {"name": "Ms Kurz", "language": ""})
    teacher.refresh_from_db()
    for _ in range(5):
        try_password(Client(), teacher, "wrong")
    assert teacher.name == "Ms Kurz"
    assert try_password(as_teacher, teacher, PASSWORD)


@pytest.mark.parametrize("by_card", [False, True])
def test_a_pupils_own_tablet_works_while_others_wait(classroom, mia, ben, by_card):
    own, bens = Client() if by_card else tablet_with(mia), tablet_with(ben)
    if by_card:
        own.post(reverse("classrooms:card"), {"card": mia.card.hex})
    own.post(reverse("classrooms:sign_out"))
    lock_out(mia)
    assert guess(own, mia, mia.pictures).status_code == 302
    assert guess(bens, mia, mia.pictures).status_code == 429


def test_a_changed_cookie_knows_nobody(classroom, mia):
    own = tablet_with(mia)
    own.cookies[COOKIE] = "0" + own.cookies[COOKIE].value
    lock_out(mia)
    assert guess(own, mia, mia.pictures).status_code == 429


@pytest.mark.parametrize("each_in_turn", [False, True])
def test_the_tablet_that_guesses_at_many_is_the_one_that_waits(classroom, mia, each_in_turn):
    pupils = add_pupils(classroom=classroom, names=[Name(f"Agent {n}") for n in "ABCDEFGHIJ"])
    tablet = tablet_with(mia)
    victims = pupils * 5 if each_in_turn else [pupil for pupil in pupils for _ in range(5)]
    checked = sum(guess(tablet, pupil, "wrong").status_code == 200 for pupil in victims)
    assert checked == (5 if each_in_turn else 9)
    assert len(throttle.PUPIL.blocked(pupil.pk for pupil in pupils)) == (not each_in_turn)
    assert guess(tablet, mia, mia.pictures).status_code == 429
    sign_in_checks.unlock_classroom(classroom=classroom)
    assert guess(tablet, mia, mia.pictures).status_code == 302


def test_a_shared_tablet_never_waits_for_slips_that_are_put_right(classroom):
    tablet = tablet_with(classroom.pupils.first())
    for pupil in classroom.pupils.all():
        statuses = [guess(tablet, pupil, s).status_code for s in ["a", "b", "c", pupil.pictures]]
        assert statuses == [200, 200, 200, 302]


def test_a_wait_from_before_the_clock_was_set_back_is_over(classroom, mia):
    lock_out(mia)
    ahead = timezone.now() + timedelta(days=365)
    Throttle.objects.update(blocked_until=ahead, forget_at=ahead)
    assert not throttle.PUPIL.blocked([mia.pk])
    assert guess(tablet_of(classroom), mia, mia.pictures).status_code == 302


def guesses_within(hours, limit, known_browsers, monkeypatch) -> int:
    """Drops cookies at each guess, and spends the spare tries last, so they are never paid for."""
    now = start = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    checked = []
    while now < start + timedelta(hours=hours):
        try:
            limit.guess("victim", lambda: checked.append(1), Browser(f"new{len(checked)}"))
        except throttle.Blocked as blocked:
            last, now = now, now + timedelta(minutes=blocked.minutes)
    now = last
    known = [Browser(str(n), (Browser(str(n)).mark("victim"),)) for n in range(known_browsers)]
    for _, browser in zip(range(4 * known_browsers), cycle(known)):
        with suppress(throttle.Blocked):
            limit.guess("victim", lambda: checked.append(1), browser)
    return len(checked)


@pytest.mark.parametrize(
    ("limit", "hours", "known_browsers", "budget"),
    [
        (throttle.PUPIL, 1, 0, 25),
        (throttle.PUPIL, 1, 1, 28),
        (throttle.PUPIL, 24, 0, 140),
        (throttle.PUPIL, 24, 10, 147),
        (throttle.TEACHER, 1, 0, 35),
        (throttle.TEACHER, 1, 10, 42),
    ],
)
def test_the_guessers_budget(db, monkeypatch, limit, hours, known_browsers, budget):
    assert guesses_within(hours, limit, known_browsers, monkeypatch) == budget


def test_spare_tries_make_the_wait_longer(classroom, mia):
    tablets = [tablet_with(mia), tablet_with(mia)]
    lock_out(mia)
    assert {guess(tablet, mia, "wrong").status_code for tablet in tablets * 3} == {200}
    assert guess(tablet_of(classroom), mia, "wrong").context["minutes"] == 2 + 4
