from typing import Any

from django import template
from django.db.models import Exists, OuterRef, QuerySet

from classrooms.models import Classroom, Pupil
from classrooms.prepared import prepared
from practice.heist.leading import MINUTES
from practice.heist.standing import Standing, standing_of
from practice.models.heists import Heist, HeistAgent

register = template.Library()


@prepared
def _heist_of(classroom: int, pupil: int) -> QuerySet[Any]:
    unpaid = HeistAgent.objects.filter(heist=OuterRef("pk"), pupil=pupil, paid=False)
    return Heist.objects.filter(classroom=classroom).annotate(unpaid=Exists(unpaid))


@register.inclusion_tag("practice/heist/_call.html")
def heist_call(pupil: Pupil) -> dict[str, object]:
    for heist in _heist_of(pupil.classroom_id, pupil.pk):
        over = Standing.of(heist, pupil.classroom).over
        return {"pupil": pupil, "running": not over, "unpaid": heist.unpaid}
    return {}


@register.inclusion_tag("practice/heist/_start.html")
def heist_start(classroom: Classroom) -> dict[str, object]:
    return {"classroom": classroom, "standing": standing_of(classroom), "lengths": MINUTES}


@register.filter
def on_clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
