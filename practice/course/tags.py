from django import template

from classrooms.models import Pupil
from practice.course import progress

register = template.Library()


@register.inclusion_tag("practice/course/_next_mission.html")
def next_mission(pupil: Pupil, stop: progress.Stop | None = None) -> dict[str, object]:
    return {"pupil": pupil, "stop": stop or progress.next_mission(pupil)}
