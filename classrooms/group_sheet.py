"""The page on which a teacher sorts pupils into groups: a row a pupil, a column a group."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _

from classrooms.groups import MOST_GROUPS, groups_of, put_in_group
from classrooms.models import NAME_LENGTH, Classroom, Group, Pupil
from classrooms.text import folded, tidy

FEWEST_COLUMNS = 3


@dataclass
class Column:
    """Pupils stand in it by their public ids. It knows what the page showed, to save only edits."""

    # Empty for a group that is yet to be made.
    uid: str = ""
    name: str = ""
    ticked: set[str] = field(default_factory=set)
    name_shown: str = ""
    shown: set[str] = field(default_factory=set)
    note: str = ""


def columns_of(classroom: Classroom) -> list[Column]:
    columns = []
    for group in groups_of(classroom):
        members = {str(pupil.uid) for pupil in group.pupils.all()}
        columns.append(Column(str(group.uid), group.name, set(members), group.name, members))
    return columns


def with_spare(columns: Sequence[Column]) -> list[Column]:
    spare = max(FEWEST_COLUMNS - len(columns), 1) if len(columns) < MOST_GROUPS else 0
    return [*columns, *(Column() for _spare in range(spare))]


def columns_sent(sent: QueryDict) -> list[Column]:
    return [
        Column(
            uid=tidy(sent.get(f"group-{place}", "")),
            name=tidy(sent.get(f"name-{place}", ""))[:NAME_LENGTH],
            ticked=set(sent.getlist(f"pupils-{place}")),
            name_shown=tidy(sent.get(f"name-shown-{place}", "")),
            shown=set(tidy(sent.get(f"shown-{place}", "")).split()),
        )
        for place in range(MOST_GROUPS + FEWEST_COLUMNS + 2)
        if f"name-{place}" in sent
    ]


@transaction.atomic
def save_columns(*, classroom: Classroom, columns: Sequence[Column], delete: str = "") -> None:
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    groups = {str(group.uid): group for group in classroom.groups.all()}
    pupils = {str(pupil.uid): pupil for pupil in classroom.pupils.all()}

    def among(uids: set[str]) -> list[Pupil]:
        return [pupils[uid] for uid in uids if uid in pupils]

    if delete in groups:
        groups.pop(delete).delete()
    kept = [column for column in columns if column.uid in groups]
    new = [column for column in columns if not column.uid and (column.name or column.ticked)]
    _refuse_names([column.name for column in kept + new])
    _rename(groups, {one.uid: one.name for one in kept if one.name != one.name_shown})
    for column in kept:
        groups[column.uid].pupils.remove(*among(column.shown - column.ticked))
        groups[column.uid].pupils.add(*among(column.ticked - column.shown))
    for column in new:
        put_in_group(classroom=classroom, name=column.name, pupils=among(column.ticked))


def _rename(groups: dict[str, Group], names: dict[str, str]) -> None:
    _refuse_names([names.get(uid, group.name) for uid, group in groups.items()])
    # In two passes, so that two groups can swap their names.
    for uid in names:
        Group.objects.filter(uid=uid).update(name=uid)
    for uid, name in names.items():
        Group.objects.filter(uid=uid).update(name=name)


def _refuse_names(names: list[str]) -> None:
    if not all(names):
        raise ValidationError(_("Give the group a name."))
    if len({folded(name) for name in names}) < len(names):
        raise ValidationError(_("Two groups cannot have the same name."))
