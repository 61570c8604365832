"""Making classes, and putting pupils into them."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms import sign_in_checks, tablets
from classrooms.changes import Topic, announce
from classrooms.models import Classroom, Group, Pupil, School, SignIn, Stay, Teacher
from classrooms.names import Name
from classrooms.passwords import give_new_secrets, new_class_code
from classrooms.text import alphabetical, folded

MOST_PUPILS = 200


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
    language: str = "en",
) -> Classroom:
    classroom = Classroom.objects.create(
        year_began_at=School.current().year_began_at,
        name=name,
        code=new_class_code(),
        secret=secret,
        language=language,
    )
    classroom.teachers.add(teacher)
    add_pupils(classroom=classroom, names=names, founding=True)
    return classroom


@transaction.atomic
def add_pupils(
    *, classroom: Classroom, names: Sequence[Name], founding: bool = False
) -> list[Pupil]:
    """Each name is one more child. It is for `rosters.matching` to say who is here already."""
    _check_room(classroom, len(names))
    pupils = [
        Pupil(classroom=classroom, first_name=name.first, last_name=name.last, name=name.first)
        for name in names
    ]
    for pupil in pupils:
        pupil.joined_on = None if founding else timezone.localdate()
        give_new_secrets(pupil)
    Pupil.objects.bulk_create(pupils)
    tell_apart(classroom)
    return pupils


def too_many(class_name: str) -> str:
    message = _("%(name)s would have more than %(most)d pupils, which is the most for one class.")
    return message % {"name": class_name, "most": MOST_PUPILS}


def _check_room(classroom: Classroom, more: int) -> None:
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    if classroom.pupils.count() + more > MOST_PUPILS:
        raise ValidationError(too_many(classroom.name))


@transaction.atomic
def move_pupils(*, pupils: Sequence[Pupil], to: Classroom) -> None:
    """Their work hangs on them, not on the class, so it moves too. Their cards keep working."""
    moving = [pupil for pupil in pupils if pupil.classroom_id != to.pk]
    _check_room(to, len(moving))
    left = {pupil.classroom for pupil in moving}
    _end_stays(moving, to)
    Pupil.objects.filter(pk__in=[pupil.pk for pupil in moving]).update(
        classroom=to, joined_on=timezone.localdate()
    )
    Group.pupils.through.objects.filter(pupil__in=moving).delete()
    # A tablet holds pupils of one class only.
    tablets.end_sign_ins(SignIn.objects.filter(pupil__in=moving))
    for classroom in [to, *left]:
        tell_apart(classroom)


def _end_stays(pupils: Sequence[Pupil], to: Classroom) -> None:
    # Read afresh, since someone else may just have moved them.
    leaving = Pupil.objects.filter(pk__in=[pupil.pk for pupil in pupils]).exclude(classroom=to)
    leaving = leaving.select_for_update(no_key=True).order_by("pk").prefetch_related("groups")
    now = timezone.now()
    Stay.objects.bulk_create(
        Stay(
            pupil=pupil,
            classroom_id=pupil.classroom_id,
            joined_on=pupil.joined_on,
            left_at=now,
            groups=[str(group.uid) for group in pupil.groups.all()],
        )
        for pupil in leaving
    )


@transaction.atomic
def change_pupil(*, pupil: Pupil, **details: Any) -> None:
    Pupil.objects.filter(pk=pupil.pk).update(**details)
    tell_apart(pupil.classroom)


@transaction.atomic
def reset_secrets(*, pupil: Pupil) -> None:
    """The printed QR code keeps working."""
    give_new_secrets(pupil)
    pupil.save(update_fields=["pictures", "pin"])
    sign_in_checks.unlock_pupil(pupil=pupil)
    tablets.sign_out(pupil=pupil)


@transaction.atomic
def revoke_card(*, pupil: Pupil) -> None:
    """The password is printed on the card too, so it changes with the QR code."""
    pupil.card = uuid.uuid4()
    pupil.save(update_fields=["card"])
    reset_secrets(pupil=pupil)


def change_code(*, classroom: Classroom) -> None:
    classroom.code = new_class_code()
    classroom.save(update_fields=["code"])


def tell_apart(classroom: Classroom) -> None:
    """Gives each pupil the shortest name that no classmate has."""
    pupils = list(classroom.pupils.order_by("id"))
    before = {pupil.pk: pupil.name for pupil in pupils}
    for pupil in pupils:
        pupil.name = pupil.first_name
    for pupil, _place in _namesakes(pupils):
        if pupil.last_name:
            pupil.name = f"{pupil.first_name} {pupil.last_name[0]}."
    for pupil, _place in _namesakes(pupils):
        pupil.name = pupil.full_name
    for pupil, place in _namesakes(pupils):
        pupil.name = f"{pupil.name} ({place})"
    Pupil.objects.bulk_update([one for one in pupils if one.name != before[one.pk]], ["name"])
    # Every change to who is in a class, or to their names, ends here.
    announce(Topic.CLASS.of(classroom.pk))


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
