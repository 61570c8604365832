"""Starting the school's year, and taking that back.

Each start leaves a step in `School.year_before`: when the year began until then, and for each class
that it changed the fields' values before and after.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import combinations
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.changes import Topic, announce
from classrooms.models import YEAR_LEVELS, Classroom, School
from classrooms.school_year import archive, change_classroom, change_school, in_use
from classrooms.text import class_key, fingerprint

# For so long, another start is taken for a correction, and a start can be undone.
YOUNG = timedelta(days=240)
STEPS_KEPT = 10
FIELDS = ("name", "year_level", "year_began_at", "archived_at")


def is_young(school: School) -> bool:
    return school.year_began_at is not None and timezone.now() - school.year_began_at < YOUNG


def can_undo(school: School) -> bool:
    return bool(school.year_before) and is_young(school)


def version(school: School) -> str:
    """Differs after a start, so that a form sent twice or from an old page can be refused."""
    if not school.year_began_at:
        return ""
    return fingerprint(json.dumps([str(school.year_began_at), school.year_before], sort_keys=True))


@transaction.atomic
def start_year(
    *,
    going_up: Mapping[Classroom, str],
    leaving: Sequence[Classroom],
    seen: str = "",
    afresh: bool = False,
) -> None:
    """A class that goes up keeps its pupils, teachers, code and history under its new name.

    A young year keeps its first day, unless it is to start `afresh`.
    """
    school, before = _locked(seen), _classes()
    correcting = is_young(school) and not afresh
    if correcting and not (going_up or leaving):
        raise ValidationError(_("Nothing was chosen, so nothing has changed."))
    began = school.year_began_at if correcting else timezone.now()
    for classroom, name in going_up.items():
        level = classroom.year_level and min(classroom.year_level + 1, YEAR_LEVELS[-1])
        change_classroom(classroom=classroom, name=name, year_level=level)
    for classroom in leaving:
        archive(classroom=classroom)
    in_use().update(year_began_at=began)
    after = _classes()
    _refuse_namesakes(before, after)
    changed = {key: [old, after[key]] for key, old in before.items() if after.get(key, old) != old}
    step = {"began": _plain(school.year_began_at), "classes": changed}
    change_school(
        year_began_at=began, year_before=[*(school.year_before or []), step][-STEPS_KEPT:]
    )
    _tell_classes()


@transaction.atomic
def undo_start(*, seen: str) -> None:
    """Takes back the latest start. What a teacher has changed since then stays."""
    school, before = _locked(seen), _classes()
    if not can_undo(school):
        raise ValidationError(_("This page is out of date. Load it again."))
    *earlier, step = school.year_before or []
    in_use().update(year_began_at=step["began"])
    for key, (old, new) in step["classes"].items():
        untouched = [name for name in FIELDS if key in before and before[key][name] == new[name]]
        Classroom.objects.filter(uid=key).update(**{name: old[name] for name in untouched})
    # Namesakes from before the start may be so again.
    originals = {key: old for key, (old, _new) in step["classes"].items()}
    _refuse_namesakes(before, _classes(), originals)
    change_school(year_began_at=step["began"], year_before=earlier)
    _tell_classes()


def _locked(seen: str) -> School:
    school, _made = School.objects.select_for_update().get_or_create(pk=1)
    if seen != version(school):
        raise ValidationError(_("The school year was changed after you opened this page."))
    return school


def _plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, datetime) else value


def _classes() -> dict[str, dict[str, Any]]:
    rows = Classroom.objects.values("uid", *FIELDS)
    return {str(row["uid"]): {name: _plain(row[name]) for name in FIELDS} for row in rows}


def _namesakes(classes: Mapping[str, dict[str, Any]]) -> set[tuple[str, str]]:
    by_name: dict[str, list[str]] = {}
    for key, one in sorted(classes.items()):
        if not one["archived_at"]:
            by_name.setdefault(class_key(one["name"]), []).append(key)
    return {pair for keys in by_name.values() for pair in combinations(keys, 2)}


def _refuse_namesakes(
    before: Mapping[str, dict[str, Any]],
    after: Mapping[str, dict[str, Any]],
    earlier: Mapping[str, dict[str, Any]] | None = None,
) -> None:
    """Classes that shared a name already may go on doing so."""
    pairs = _namesakes(after) - _namesakes(before) - _namesakes(earlier or {})
    refusal = _("Two classes would be called %(name)s. Give one of them another name.")
    if names := sorted({after[key]["name"] for key, _other in pairs}):
        raise ValidationError([refusal % {"name": name} for name in names])


def _tell_classes() -> None:
    announce(*(Topic.CLASS.of(key) for key in in_use().values_list("pk", flat=True)))
