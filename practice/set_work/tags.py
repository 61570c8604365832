from collections.abc import Sequence

from django import template
from django.db.models import Count, F, Q
from django.utils import timezone

from classrooms.school_year import by_name, in_use
from practice.set_work.grades import Column, Grade
from practice.set_work.naming import level_names

register = template.Library()


@register.inclusion_tag("practice/set_work/_open_work_warning.html")
def open_work_warning() -> dict[str, object]:
    """The classes whose pupils would lose sight of open work in a new school year."""
    now, today = timezone.now(), timezone.localdate()
    this_year = (
        Q(year_began_at=None)
        | Q(assignments__opens_at__gte=F("year_began_at"))
        | Q(assignments__set_again_at__gte=F("year_began_at"))
    )
    is_open = Q(assignments__withdrawn=False, assignments__opens_at__lte=now) & (
        Q(assignments__closes_on=None) | Q(assignments__closes_on__gte=today)
    )
    classes = in_use().annotate(open_work=Count("assignments", filter=this_year & is_open))
    return {"classes": by_name(classes.filter(open_work__gt=0))}


@register.simple_tag
def levels_in(columns: Sequence[Column]) -> dict[int, str]:
    return level_names([column.task for column in columns])


@register.filter
def level_among(grade: Grade, names: dict[int, str]) -> str:
    return names.get(grade.level.pk, "") if grade.level else ""
