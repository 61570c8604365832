"""What happens to a class over the years: its next name, the archive, the end."""

import calendar
import re
from collections.abc import Iterable
from datetime import date
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import router, transaction
from django.db.models import QuerySet
from django.db.models.deletion import Collector
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.models import Classroom, Pupil, School, SignIn, Teacher
from classrooms.tablets import end_sign_ins
from classrooms.text import alphabetical, class_key

NEXT_YEAR = {"CP": "CE1", "CE1": "CE2", "CE2": "CM1", "CM1": "CM2"} | dict(
    zip("一二三四五六七八", "二三四五六七八九", strict=True)
)
YEAR = re.compile(r"\b(?:CP|CE[12]|CM[12])|^[一二三四五六七八九]|(?<![0-9])[0-9]{1,2}(?![0-9])")
Named = TypeVar("Named", Classroom, Teacher)


def in_use() -> QuerySet[Classroom]:
    return Classroom.objects.filter(archived_at=None)


def by_name(named: Iterable[Named]) -> list[Named]:
    """Classes or teachers. 9b comes before 10a."""
    return sorted(named, key=lambda one: alphabetical(re.sub(r"(\d+)", r" \1 ", one.name)))


def change_school(**settings: Any) -> None:
    School.objects.update_or_create(pk=1, defaults=settings)


def change_classroom(*, classroom: Classroom, **settings: Any) -> None:
    Classroom.objects.filter(pk=classroom.pk).update(**settings)


@transaction.atomic
def archive(*, classroom: Classroom) -> None:
    in_use().filter(pk=classroom.pk).update(archived_at=timezone.now())
    end_sign_ins(SignIn.objects.filter(pupil__classroom=classroom))


def bring_back(*, classroom: Classroom) -> None:
    others = in_use().filter(teachers__in=classroom.teachers.all()).exclude(pk=classroom.pk)
    if any(class_key(one.name) == class_key(classroom.name) for one in others):
        refusal = _("Two classes would be called %(name)s. Give one of them another name.")
        raise ValidationError(refusal % {"name": classroom.name})
    began = School.current().year_began_at
    archived = Classroom.objects.filter(pk=classroom.pk).exclude(archived_at=None)
    archived.update(archived_at=None, year_began_at=began)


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
    is_a_link = rows.model._meta.auto_created or getattr(rows.model, "is_only_a_link", False)
    return not is_a_link and any(
        rows.filter(**{f"{field.name}__isnull": False}).exists()
        for field in rows.model._meta.concrete_fields
        if field.related_model is Pupil
    )
