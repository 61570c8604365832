from django import template

register = template.Library()

# Places on a three-by-three grid, row by row.
PIPS = ["4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"]


@register.filter
def pips(value: int) -> list[tuple[int, int]]:
    """Where the pips of a face go, in a square of 100. Above 9 a die has none."""
    places = PIPS[value - 1] if 1 <= value <= len(PIPS) else ""
    return [(25 + 25 * (int(place) % 3), 25 + 25 * (int(place) // 3)) for place in places]
