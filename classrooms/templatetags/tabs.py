from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, route: str, label: str, *ids: object) -> str:
    """A link that knows whether it is the current page. A page can name its `tab` itself."""
    match = context.request.resolver_match
    current = route == (context.get("tab") or (match and match.view_name))
    link = '<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>'
    return format_html(link, reverse(route, args=ids), label)
