"""What happens to a class over the years: its teachers, going up, the archive, the end."""

import calendar
import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import router, transaction
from django.db.models import QuerySet
from django.db.models.deletion import Collector
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.changes import Topic, announce
from classrooms.models import YEAR_LEVELS, Classroom, Pupil, School, SignIn, Teacher
from classrooms.tablets import end_sign_ins
from classrooms.text import alphabetical

NEXT_YEAR = {"CP": "CE1", "CE1": "CE2", "CE2": "CM1", "CM1": "CM2"} | dict(
    zip("一二三四五六七八", "二三四五六七八九", strict=True)
)
YEAR = re.compile(r"\b(?:CP|CE[12]|CM[12])|^[一二三四五六七八九]|(?<![0-9])[0-9]{1,2}(?![0-9])")


def in_use() -> QuerySet[Classroom]:
    return Classroom.objects.filter(archived_at=None)


def by_name(classrooms: QuerySet[Classroom]) -> list[Classroom]:
    def key(classroom: Classroom) -> list[tuple[int, str]]:
        return alphabetical(re.sub(r"(\d+)", r" \1 ", classroom.name))

    return sorted(classrooms, key=key)


def change_school(**settings: Any) -> None:
    School.objects.update_or_create(pk=1, defaults=settings)


def change_classroom(*, classroom: Classroom, **settings: Any) -> None:
    Classroom.objects.filter(pk=classroom.pk).update(**settings)


@transaction.atomic
def remove_teacher(*, classroom: Classroom, teacher: Teacher) -> None:
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    if not classroom.teachers.filter(is_active=True).exclude(pk=teacher.pk).exists():
        raise ValidationError(_("A class needs at least one teacher."))
    classroom.teachers.remove(teacher)
    announce(Topic.TEACHER.of(teacher.pk))


@transaction.atomic
def archive(*, classroom: Classroom) -> None:
    in_use().filter(pk=classroom.pk).update(archived_at=timezone.now())
    end_sign_ins(SignIn.objects.filter(pupil__classroom=classroom))


def bring_back(*, classroom: Classroom) -> None:
    change_classroom(classroom=classroom, archived_at=None)


def erased_on(classroom: Classroom) -> date | None:
    """The day on which the retention period of an archived class ends."""
    months = School.current().retention_months if classroom.archived_at else None
    if not months:
        return None
    archived = timezone.localdate(classroom.archived_at)
    year, month = divmod(archived.year * 12 + archived.month - 1 + months, 12)
    return date(year, month + 1, min(archived.day, calendar.monthrange(year, month + 1)[1]))


def name_next_year(name: str) -> str:
    """A suggestion: 3b becomes 4b, and CE2 A becomes CM1 A."""

    def following(year: re.Match[str]) -> str:
        if year[0].isdigit():
            return str(int(year[0]) + 1).zfill(len(year[0]))
        return NEXT_YEAR.get(year[0], year[0])

    return YEAR.sub(following, name, count=1)


@transaction.atomic
def start_year(*, going_up: Mapping[Classroom, str], leaving: Sequence[Classroom]) -> None:
    """A class that goes up keeps its pupils, teachers, code and history under its new name."""
    now = timezone.now()
    for classroom, name in going_up.items():
        level = classroom.year_level and min(classroom.year_level + 1, YEAR_LEVELS[-1])
        change_classroom(classroom=classroom, name=name, year_began_at=now, year_level=level)
    for classroom in leaving:
        archive(classroom=classroom)


@transaction.atomic
def delete_if_unused(*, classroom: Classroom) -> bool:
    """Pupils who moved away still have grades under this class's drills, and those must stay."""
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    if classroom.pupils.exists():
        return False
    collector = Collector(using=router.db_for_write(Classroom))
    collector.collect([classroom])
    doomed = [
        *(
            model._base_manager.filter(pk__in=[row.pk for row in rows])
            for model, rows in collector.data.items()
        ),
        *collector.fast_deletes,
    ]
    if any(_holds_pupils_work(rows) for rows in doomed):
        return False
    collector.delete()
    return True


def _holds_pupils_work(rows: QuerySet[Any]) -> bool:
    return not rows.model._meta.auto_created and any(
        rows.filter(**{f"{field.name}__isnull": False}).exists()
        for field in rows.model._meta.concrete_fields
        if field.related_model is Pupil
    )
