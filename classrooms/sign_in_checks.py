"""Checks class codes and pupils' secrets, within the limits on guessing."""

from datetime import timedelta

from django.utils import timezone

from classrooms import throttle
from classrooms.browsers import UNKNOWN, Browser
from classrooms.changes import Topic, announce
from classrooms.models import Classroom, Pupil
from classrooms.passwords import is_secret_of, read_class_code

STAYS_OPEN = timedelta(hours=8)


def find_classroom(*, typed: str, tablet: str, address: str) -> Classroom | None:
    """Raises throttle.Blocked after too many wrong codes."""
    classroom = Classroom.objects.filter(code=read_class_code(typed), archived_at=None).first()
    address_wait: list[throttle.Blocked] = []

    def admitted() -> bool:
        try:
            return throttle.ADDRESS.guess(address, lambda: classroom is not None)
        except throttle.Blocked as blocked:
            # A whole school may share this address, so classes in use today stay open.
            if classroom and classroom.opened_at > timezone.now() - STAYS_OPEN:
                return True
            address_wait.append(blocked)
            return False

    if throttle.TABLET.guess(tablet, admitted):
        return classroom
    if address_wait:
        raise address_wait[0]
    return None


def knows_secret(*, pupil: Pupil, guess: str, browser: Browser = UNKNOWN) -> bool:
    """Raises throttle.Blocked after too many wrong guesses."""

    def check() -> bool:
        return throttle.PUPIL.guess(pupil.pk, lambda: is_secret_of(pupil, guess), browser)

    many = throttle.MANY_PUPILS
    goes_round = throttle.PUPIL.missed_another(pupil.pk, browser, within=many.memory)
    if goes_round or many.blocked([browser.token]):
        right = many.guess(browser.token, check)
    else:
        right = check()
    if not right:
        announce(Topic.PRESENCE.of(pupil.classroom_id))
    return right


def unlock_pupil(*, pupil: Pupil) -> None:
    throttle.PUPIL.clear(pupil.pk)
    announce(Topic.PRESENCE.of(pupil.classroom_id))


def unlock_classroom(*, classroom: Classroom) -> None:
    for pupil in classroom.pupils.all():
        unlock_pupil(pupil=pupil)
    # A tablet that never found its class belongs to no class, so all of them are let off.
    throttle.TABLET.clear_all()
    throttle.MANY_PUPILS.clear_all()
    Classroom.objects.filter(pk=classroom.pk).update(opened_at=timezone.now())
