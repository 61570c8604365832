from django import template

from classrooms.models import Pupil
from practice.warm_up.leading import running

register = template.Library()


@register.inclusion_tag("practice/warm_up/_call.html")
def warm_up_call(pupil: Pupil) -> dict[str, object]:
    return {"pupil": pupil, "running": running(pupil.classroom).exists()}
