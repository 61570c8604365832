"""The words and parts of games/_pad.html that depend on the question."""

from collections.abc import Iterable

from django import template
from django.utils.translation import gettext

register = template.Library()

BLANK = "▢"


@register.filter
def either(codes: int | Iterable[object]) -> str:
    """One code, or the two at a fork."""
    if codes == "":
        return ""
    first, *others = [codes] if isinstance(codes, int) else dict.fromkeys(codes)
    if not others:
        return str(first)
    # Translators: two numbers, as in "Make 8 or 12 with your dice."
    return gettext("%(one)s or %(other)s") % {"one": first, "other": others[0]}


@register.filter
def around_blanks(line: str) -> list[str]:
    return [part.strip() for part in (line or BLANK).split(BLANK)]
