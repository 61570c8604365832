from django import template

from classrooms.models import Pupil
from practice.course.progress import route_of
from practice.ranks.ranks import RANKS, certificates_on

register = template.Library()


@register.filter
def rank_title(pupil: Pupil) -> str:
    return str(RANKS[pupil.rank].title)


@register.inclusion_tag("practice/ranks/_certificates.html")
def certificates(pupil: Pupil) -> dict[str, object]:
    """For the teacher."""
    return {"pupil": pupil, "certificates": certificates_on(route_of(pupil))}
