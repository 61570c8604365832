from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()

# Places on a three-by-three grid, row by row.
PIPS = ["4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"]


@register.filter
@cache
def pips(value: int) -> str:
    """An SVG path of a face's pips, in a square of 100. Above 9 a die has none."""
    places = PIPS[value - 1] if 1 <= value <= len(PIPS) else ""
    return "".join(f"M{25 + 25 * (at % 3)} {25 + 25 * (at // 3)}h.01" for at in map(int, places))


@register.filter
@cache
def die(value: int) -> SafeString:
    """games/_die.html for a rolled die, rendered once: a table shows many at every move."""
    return render_to_string("games/_die.html", {"value": value})
