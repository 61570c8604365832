"""Named groups in a class. They are the teachers' own: no pupil's page shows them."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _

from classrooms.enrolment import in_order
from classrooms.models import NAME_LENGTH, Classroom, Group, Pupil
from classrooms.text import alphabetical, folded, tidy

MOST_GROUPS = 30


def groups_of(classroom: Classroom, *, with_pupils: bool = True) -> list[Group]:
    groups = classroom.groups.prefetch_related(*["pupils"] * with_pupils)
    return sorted(groups, key=lambda group: alphabetical(group.name))


def chosen_group(query: QueryDict, classroom: Classroom) -> Group | None:
    """The one that an address names. Without one, or after it was deleted, pages show the class."""
    if not (wanted := query.get("group")):
        return None
    return next((group for group in classroom.groups.all() if str(group.uid) == wanted), None)


def chosen_pupils(query: QueryDict, classroom: Classroom) -> list[Pupil]:
    return in_order((chosen_group(query, classroom) or classroom).pupils.all())


@transaction.atomic
def put_in_group(*, classroom: Classroom, name: str, pupils: Iterable[Pupil]) -> Group:
    """Makes the group unless the class has it, in any letter case. Pupils keep other groups."""
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    name, known = tidy(name)[:NAME_LENGTH], list(classroom.groups.all())
    if not name:
        raise ValidationError(_("Give the group a name."))
    group = next((one for one in known if folded(one.name) == folded(name)), None)
    if group is None:
        if len(known) >= MOST_GROUPS:
            message = _("A class can have at most %(most)d groups.")
            raise ValidationError(message % {"most": MOST_GROUPS})
        group = classroom.groups.create(name=name)
    # Asked afresh, since one of them may have just moved.
    group.pupils.add(*classroom.pupils.filter(pk__in=[pupil.pk for pupil in pupils]))
    return group
