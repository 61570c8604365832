from datetime import datetime

from django import template
from django.db.models import QuerySet
from django.utils import timezone

from classrooms.models import Pupil
from classrooms.prepared import prepared
from practice.models.warm_ups import WarmUp

register = template.Library()


@prepared
def _running(classroom: int, now: datetime) -> QuerySet[WarmUp, tuple[int]]:
    return WarmUp.objects.filter(classroom=classroom, open_until__gt=now).values_list("pk")


@register.inclusion_tag("practice/warm_up/_call.html")
def warm_up_call(pupil: Pupil) -> dict[str, object]:
    return {"pupil": pupil, "running": bool(_running(pupil.classroom_id, timezone.now()))}
