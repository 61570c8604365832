"""Teachers' accounts."""

import secrets
from datetime import timedelta

from django.contrib.auth import authenticate
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from classrooms import throttle
from classrooms.models import Invitation, Teacher
from classrooms.text import fingerprint, folded

INVITATION_LASTS = timedelta(days=7)


def invite(*, makes_admin: bool = False) -> str:
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(
        token_hash=fingerprint(token),
        makes_admin=makes_admin,
        expires_at=timezone.now() + INVITATION_LASTS,
    )
    return token


@transaction.atomic
def invite_first_administrator() -> str | None:
    """Only the newest link works, so one left in an old log is harmless."""
    if Teacher.objects.filter(is_admin=True, is_active=True).exists():
        return None
    Invitation.objects.filter(makes_admin=True).delete()
    return invite(makes_admin=True)


def open_invitations(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(token_hash=fingerprint(token), expires_at__gt=timezone.now())


def create_teacher(*, name: str, password: str, is_admin: bool = False) -> Teacher:
    teacher = Teacher(name=name, username=folded(name), is_admin=is_admin)
    teacher.set_password(password)
    teacher.save()
    return teacher


@transaction.atomic
def accept_invitation(*, token: str, name: str, password: str) -> Teacher | None:
    invitation = open_invitations(token).select_for_update().first()
    if invitation is None:
        return None
    invitation.delete()
    return create_teacher(name=name, password=password, is_admin=invitation.makes_admin)


def check_password(*, name: str, password: str) -> Teacher | None:
    """Raises throttle.Blocked after too many wrong guesses."""
    # Hashing is slow, so it happens before the throttle takes the write lock.
    teacher = authenticate(username=folded(name), password=password)
    throttle.TEACHER.guess(folded(name), lambda: teacher is not None)
    if not isinstance(teacher, Teacher):
        return None
    teacher.classrooms.update(opened_at=timezone.now())
    return teacher
