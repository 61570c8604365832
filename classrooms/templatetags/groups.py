from typing import Any

from django import template

from classrooms.groups import groups_of
from classrooms.models import Classroom

register = template.Library()


@register.inclusion_tag("classrooms/_group_filter.html", takes_context=True)
def group_filter(context: template.RequestContext) -> dict[str, Any]:
    """Links that narrow the page to a group. Its view reads them with `groups.chosen_group`."""
    request = context.request
    chosen = request.GET.get("group", "")
    groups = groups_of(context["classroom"], with_pupils=False)
    current = next((group for group in groups if str(group.uid) == chosen), None)
    return {"request": request, "groups": groups, "current": current}


@register.inclusion_tag("classrooms/_tick_groups.html")
def tick_groups(classroom: Classroom, name: str) -> dict[str, Any]:
    """Buttons that tick only a group's pupils among the boxes of this name."""
    return {"groups": groups_of(classroom), "name": name}
