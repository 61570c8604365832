"""Named groups in a class. They are the teachers' own: no pupil's page shows them."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classrooms.models import NAME_LENGTH, Classroom, Group, Pupil
from classrooms.text import alphabetical, folded, tidy

MOST_GROUPS = 30


def groups_of(classroom: Classroom) -> list[Group]:
    """By name, each with its pupils fetched."""
    groups = classroom.groups.prefetch_related("pupils")
    return sorted(groups, key=lambda group: alphabetical(group.name))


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
