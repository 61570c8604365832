from django import template
from django.http import HttpRequest

from classrooms import tablets

register = template.Library()


@register.filter
def draft_owners(request: HttpRequest) -> str:
    """Whose unfinished work this tab may keep (js/drafts.js)."""
    if hasattr(request, "teacher"):
        return "teacher"
    pupils = getattr(request, "pupils", None) or tablets.pupils_not_signed_out(request)
    return " ".join(str(pupil.uid) for pupil in pupils)
