from django import template
from django.urls import reverse
from django.utils.html import format_html

from classrooms.models import languages

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, route: str, label: str, *ids: object) -> str:
    """A link that knows whether it is the current page. A page can name its `tab` itself."""
    match = context.request.resolver_match
    current = route == (context.get("tab") or (match and match.view_name))
    link = '<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>'
    return format_html(link, reverse(route, args=ids), label)


@register.simple_tag
def own_language_names() -> list[tuple[str, str]]:
    """Django's own tag would translate "English"."""
    return languages()
