"""Saves a class list: all of it or nothing. It never removes a pupil."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classrooms import enrolment
from classrooms.models import Classroom, School, Teacher
from classrooms.rosters.matching import Answer, Group, Place

# The preview asks about each, and a form can have only so many fields.
MOST_CLASSES = 1000
MOST_DOUBTS = 2000


@dataclass
class Saved:
    classrooms: list[Classroom] = field(default_factory=list)
    added: int = 0
    updated: int = 0


def language_for_new_class(seen: str) -> str:
    """The school's language if it has one, and otherwise the one that the teacher is seeing."""
    return School.current().language or seen


def check_size(groups: Sequence[Group]) -> None:
    if len(groups) > MOST_CLASSES:
        message = _("The list names more than %(most)d classes. Check its class column.")
        raise ValidationError(message % {"most": MOST_CLASSES})
    if sum(len(group.doubts) for group in groups) > MOST_DOUBTS:
        message = _("More than %(most)d names are in doubt. Split the list into several files.")
        raise ValidationError(message % {"most": MOST_DOUBTS})


@transaction.atomic
def save_list(*, teacher: Teacher, plan: Callable[[], list[Group]], language: str) -> Saved:
    """Raises ValidationError. `plan` is asked under a lock, so a double click adds nobody twice."""
    Teacher.objects.select_for_update().get(pk=teacher.pk)
    groups, saved = plan(), Saved()
    check_size(groups)
    if not all(group.name for group in groups):
        raise ValidationError(_("Give the class a name."))
    if any(place.answer is None for group in groups for place in group.places):
        raise ValidationError(_("Say for each name in doubt whether it is the same child."))
    for group in groups:
        classroom = group.classroom or enrolment.create_classroom(
            teacher=teacher, name=group.name, language=language
        )
        saved.classrooms.append(classroom)
        for place in group.doubts:
            saved.updated += _update(place, classroom)
        names = [place.entry.name for place in group.places if place.answer is Answer.ADD]
        if names:
            saved.added += len(enrolment.add_pupils(classroom=classroom, names=names))
    return saved


def _update(place: Place, classroom: Classroom) -> bool:
    if place.pupil is None or place.answer is not Answer.UPDATE:
        return False
    if place.elsewhere:
        enrolment.move_pupils(pupils=[place.pupil], to=classroom)
    else:
        name = place.entry.name
        enrolment.change_pupil(pupil=place.pupil, first_name=name.first, last_name=name.last)
    return True
