"""Saves a class list, a class at a time, so that no lesson waits for it. It never removes a pupil.

What could refuse the list is checked first. If saving stops halfway, saving again does the rest.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classrooms import enrolment
from classrooms.groups import MOST_GROUPS, put_in_group
from classrooms.models import Classroom, Group, Pupil, School, Teacher
from classrooms.names import Name
from classrooms.rosters.matching import Answer, ListedClass, Place
from classrooms.school_year import in_use
from classrooms.text import class_key, folded

# The preview asks about each, and a form can have only so many fields.
MOST_CLASSES = 1000
MOST_DOUBTS = 2000
# Seconds between two transactions, in which a writer who waits gets its turn.
PAUSE = 0.005


@dataclass
class Saved:
    classrooms: list[Classroom] = field(default_factory=list)
    added: int = 0
    moved: int = 0
    renamed: int = 0
    grouped: int = 0


def language_for_new_class(seen: str) -> str:
    """The school's language if it has one, and otherwise the one that the teacher is seeing."""
    return School.current().language or seen


def check_size(classes: Sequence[ListedClass]) -> None:
    if len(classes) > MOST_CLASSES:
        message = _("The list names more than %(most)d classes. Check its class column.")
        raise ValidationError(message % {"most": MOST_CLASSES})
    if sum(len(listed.doubts) for listed in classes) > MOST_DOUBTS:
        message = _("More than %(most)d names are in doubt. Split the list into several files.")
        raise ValidationError(message % {"most": MOST_DOUBTS})


def save_list(*, teacher: Teacher, classes: Sequence[ListedClass], language: str) -> Saved:
    """Raises ValidationError."""
    check_size(classes)
    for listed in classes:
        _check(listed)
    saved = Saved()
    for listed in classes:
        time.sleep(PAUSE if saved.classrooms else 0)
        _save_class(listed, teacher, language, saved)
        if listed.groups:
            saved.grouped += _regroup(listed, saved.classrooms[-1])
    return saved


def _check(listed: ListedClass) -> None:
    if not listed.name:
        raise ValidationError(_("Give the class a name."))
    if any(place.answer is None for place in listed.places):
        raise ValidationError(_("Say for each name in doubt whether it is the same child."))
    coming = sum(place.answer is Answer.ADD or _moves(place) for place in listed.places)
    if len(_as_compared(listed)) + coming > enrolment.MOST_PUPILS:
        raise ValidationError(enrolment.too_many(listed.name))
    if groups := set(map(folded, listed.groups)):
        known = listed.classroom.groups.all() if listed.classroom else []
        if len(groups | {folded(group.name) for group in known}) > MOST_GROUPS:
            message = _("A class can have at most %(most)d groups.")
            raise ValidationError(message % {"most": MOST_GROUPS})


def _moves(place: Place) -> bool:
    return place.elsewhere and place.answer is Answer.UPDATE


def _as_compared(listed: ListedClass) -> set[Pupil]:
    """The class's pupils when the list was compared with it, which were fetched then."""
    return set(listed.classroom.pupils.all()) if listed.classroom else set()


@transaction.atomic
def _save_class(listed: ListedClass, teacher: Teacher, language: str, saved: Saved) -> None:
    classroom = _locked(listed, teacher, language)
    saved.classrooms.append(classroom)
    updates = [place for place in listed.doubts if place.answer is Answer.UPDATE and place.pupil]
    moving = [place.pupil.pk for place in updates if place.pupil and place.elsewhere]
    if pupils := list(
        Pupil.objects.filter(pk__in=moving).exclude(classroom=classroom).select_related("classroom")
    ):
        enrolment.move_pupils(pupils=pupils, to=classroom)
        saved.moved += len(pupils)
    if renamed := {p.pupil.pk: p.entry.name for p in updates if p.pupil and not p.elsewhere}:
        for pk, name in renamed.items():
            one = Pupil.objects.filter(pk=pk)
            saved.renamed += one.update(first_name=name.first, last_name=name.last)
        enrolment.tell_apart(classroom)

    # Whoever saved the same list a moment ago has added these.
    arrived = defaultdict(list)
    before = [*moving, *(pupil.pk for pupil in _as_compared(listed))]
    for pupil in Pupil.objects.filter(classroom=classroom).exclude(pk__in=before):
        arrived[Name(pupil.first_name, pupil.last_name).key].append(pupil)
    missing = []
    for place in (one for one in listed.places if one.answer is Answer.ADD):
        if same := arrived[place.entry.name.key]:
            place.pupil = same.pop()
        else:
            missing.append(place)
    if missing:
        names = [place.entry.name for place in missing]
        for place, pupil in zip(
            missing, enrolment.add_pupils(classroom=classroom, names=names), strict=True
        ):
            place.pupil = pupil
        saved.added += len(missing)


def _locked(listed: ListedClass, teacher: Teacher, language: str) -> Classroom:
    """The class, made if need be, which nobody else can save a list into meanwhile."""
    classroom = listed.classroom
    if classroom is None:
        Teacher.objects.select_for_update(no_key=True).get(pk=teacher.pk)
        own = in_use().filter(teachers=teacher).values_list("pk", "name")
        made = [pk for pk, name in own if class_key(name) == class_key(listed.name)]
        if not made:
            return enrolment.create_classroom(teacher=teacher, name=listed.name, language=language)
    found = Classroom.objects.select_for_update().filter(pk=classroom.pk if classroom else made[0])
    for locked in found:
        return locked
    raise ValidationError(_("The class %(name)s was deleted just now.") % {"name": listed.name})


def _regroup(listed: ListedClass, classroom: Classroom) -> int:
    """Pupils leave those of the list's groups that it no longer gives them. Counts who changed."""
    members = Group.pupils.through.objects.filter(group__classroom=classroom)
    before = set(members.values_list("pupil_id", "group_id"))
    placed = {place.pupil for place in listed.places if place.pupil and place.entry.group}
    for name, places in listed.groups.items():
        pupils = {place.pupil for place in places if place.pupil}
        time.sleep(PAUSE)
        with transaction.atomic():
            group = put_in_group(classroom=classroom, name=name, pupils=pupils)
            group.pupils.remove(*placed - pupils)
    return len(
        {pupil for pupil, _group in before ^ set(members.values_list("pupil_id", "group_id"))}
    )
