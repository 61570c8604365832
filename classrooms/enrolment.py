"""Making classes, and putting pupils into them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classrooms import door, tablets
from classrooms.models import Classroom, Pupil, Teacher
from classrooms.passwords import give_new_secrets, new_class_code
from classrooms.pasted_names import MOST_NAMES, Name
from classrooms.text import alphabetical, folded


@dataclass(frozen=True)
class Enrolled:
    added: list[Pupil]
    already_there: list[Name]


def in_order(pupils: Iterable[Pupil]) -> list[Pupil]:
    return sorted(pupils, key=lambda pupil: alphabetical(pupil.name))


def pupils_of(classroom: Classroom) -> list[Pupil]:
    return in_order(classroom.pupils.all())


@transaction.atomic
def create_classroom(
    *,
    teacher: Teacher,
    name: str,
    names: Sequence[Name] = (),
    secret: str = Classroom.Secret.PICTURES,
) -> Classroom:
    classroom = Classroom.objects.create(name=name, code=new_class_code(), secret=secret)
    classroom.teachers.add(teacher)
    add_pupils(classroom=classroom, names=names)
    return classroom


@transaction.atomic
def add_pupils(*, classroom: Classroom, names: Sequence[Name]) -> Enrolled:
    """Pasting a list again adds only who is new. A name listed twice is two children."""
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    present = Counter(folded(pupil.full_name) for pupil in classroom.pupils.all())
    room = MOST_NAMES - present.total()
    enrolled = Enrolled([], [])
    for name in names:
        if present[name.key]:
            present[name.key] -= 1
            enrolled.already_there.append(name)
        else:
            pupil = Pupil(classroom=classroom, first_name=name.first, last_name=name.last)
            give_new_secrets(pupil)
            enrolled.added.append(pupil)
    if len(enrolled.added) > room:
        raise ValidationError(_("A class holds at most %(most)d pupils.") % {"most": MOST_NAMES})
    Pupil.objects.bulk_create(enrolled.added)
    _tell_apart(classroom)
    return enrolled


@transaction.atomic
def rename_pupil(*, pupil: Pupil, name: Name) -> None:
    Pupil.objects.filter(pk=pupil.pk).update(first_name=name.first, last_name=name.last)
    _tell_apart(pupil.classroom)


@transaction.atomic
def remove_pupil(*, pupil: Pupil) -> None:
    door.unlock_pupil(pupil=pupil)
    pupil.delete()
    _tell_apart(pupil.classroom)


@transaction.atomic
def reset_secrets(*, pupil: Pupil) -> None:
    give_new_secrets(pupil)
    pupil.save(update_fields=["pictures", "pin"])
    door.unlock_pupil(pupil=pupil)
    tablets.sign_out(pupil=pupil)


def change_code(*, classroom: Classroom) -> None:
    classroom.code = new_class_code()
    classroom.save(update_fields=["code"])


def _tell_apart(classroom: Classroom) -> None:
    pupils = list(classroom.pupils.order_by("id"))
    for pupil in pupils:
        pupil.name = pupil.first_name
    for pupil, _place in _namesakes(pupils):
        if pupil.last_name:
            pupil.name = f"{pupil.first_name} {pupil.last_name[0]}."
    for pupil, _place in _namesakes(pupils):
        pupil.name = pupil.full_name
    for pupil, place in _namesakes(pupils):
        pupil.name = f"{pupil.name} ({place})"
    Pupil.objects.bulk_update(pupils, ["name"])


def _namesakes(pupils: list[Pupil]) -> list[tuple[Pupil, int]]:
    groups = defaultdict(list)
    for pupil in pupils:
        groups[folded(pupil.name)].append(pupil)
    return [
        (pupil, place)
        for group in groups.values()
        if len(group) > 1
        for place, pupil in enumerate(group, start=1)
    ]
