from datetime import datetime

from django import template
from django.db.models import QuerySet
from django.utils import timezone

from classrooms.models import Pupil
from classrooms.prepared import prepared
from practice.models.warm_ups import WarmUp
from practice.warm_up.board import is_finished

register = template.Library()


@prepared
def _running(classroom: int, now: datetime) -> QuerySet[WarmUp, tuple[int]]:
    return WarmUp.objects.filter(classroom=classroom, open_until__gt=now).values_list("pk")


@register.inclusion_tag("practice/warm_up/_call.html")
def warm_up_call(pupil: Pupil) -> dict[str, object]:
    running = _running(pupil.classroom_id, timezone.now())
    warm_up = WarmUp.objects.filter(classroom=pupil.classroom_id).first() if running else None
    return {"pupil": pupil, "running": warm_up and not is_finished(warm_up)}
