from django import template
from django.utils.html import format_html

register = template.Library()


@register.filter
def as_is(name: object) -> str:
    """Keeps a browser's translator off a name or a class code inside a sentence."""
    return format_html('<bdi translate="no">{}</bdi>', name)
