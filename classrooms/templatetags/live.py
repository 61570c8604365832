import math
from datetime import datetime

from django import template
from django.utils import timezone

register = template.Library()


@register.filter
def seconds_until(moment: datetime) -> str:
    """For data-stale-in. A tablet's own clock may be wrong, so it is never given a time of day."""
    return str(max(1, math.ceil((moment - timezone.now()).total_seconds())))
