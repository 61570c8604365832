"""Class codes, picture passwords and PINs."""

import secrets
import unicodedata
from dataclasses import dataclass

from django.utils.crypto import constant_time_compare
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from classrooms.models import Classroom, Pupil

# No vowels, so no words; none of the signs that children mix up (0 O, 1 I L, 2 Z, 5 S, 8 B).
CODE_LETTERS = "CDFGHJKMNPQRTVWXY34679"
CODE_LENGTH = 6
PICTURE_COUNT = 3
PIN_LENGTH = 4


@dataclass(frozen=True)
class Picture:
    key: str
    label: Promise

    @property
    def file(self) -> str:
        return f"art/pictures/{self.key}.svg"


PICTURES = {
    key: Picture(key, label)
    for key, label in [
        ("cat", _("cat")),
        ("dog", _("dog")),
        ("fish", _("fish")),
        ("owl", _("owl")),
        ("apple", _("apple")),
        ("banana", _("banana")),
        ("sun", _("sun")),
        ("moon", _("moon")),
        ("tree", _("tree")),
        ("car", _("car")),
        ("boat", _("boat")),
        ("ball", _("ball")),
    ]
}


def new_class_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not Classroom.objects.filter(code=code).exists():
            return code


def read_class_code(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed[:50]).upper()
    return "".join(letter for letter in plain if letter.isalnum())


def give_new_secrets(pupil: Pupil) -> None:
    old = pupil.pictures, pupil.pin
    while pupil.pictures == old[0] or pupil.pin == old[1]:
        pupil.pictures = " ".join(secrets.SystemRandom().sample(list(PICTURES), PICTURE_COUNT))
        pupil.pin = "".join(secrets.choice("0123456789") for _ in range(PIN_LENGTH))


def pictures_of(pupil: Pupil) -> list[Picture]:
    return [PICTURES[key] for key in pupil.pictures.split()]


def is_secret_of(pupil: Pupil, guess: str) -> bool:
    secret = pupil.pin if pupil.classroom.secret == Classroom.Secret.PIN else pupil.pictures
    return constant_time_compare("".join(guess.split()), secret.replace(" ", ""))
