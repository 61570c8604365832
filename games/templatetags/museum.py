"""Draws the board of a Secret Code table.

It changes only with a move, but every tablet at the table asks for it after each tapped step.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from uuid import UUID

from django import template
from django.template.loader import render_to_string
from django.utils.html import strip_spaces_between_tags
from django.utils.safestring import SafeString

from games.models import Seat, Table
from games.secret_code.state import State
from games.tables.catalogue import state_of
from games.tables.secret_code.building import Building
from games.tables.secret_code.floor_plan import FloorPlan
from games.tables.secret_code.museum import Museum

register = template.Library()


@register.simple_tag
def museum(table: Table, seats: Iterable[Seat] = (), state: State | None = None) -> SafeString:
    """A page that has loaded the seats and the state already may hand them over."""
    kinds = tuple(seat.kind for seat in seats or table.seats.all())
    return _drawing(table.uid, state or state_of(table), kinds)


@lru_cache(maxsize=128)
def _drawing(table_id: UUID, state: State, kinds: tuple[str, ...]) -> SafeString:
    shapes = Museum(state, [Seat(number=number, kind=kind) for number, kind in enumerate(kinds)])
    return _drawn("_museum", museum=shapes, building=_building(shapes.plan), table_id=table_id)


@cache
def _building(plan: FloorPlan) -> SafeString:
    return _drawn("_building", building=Building(plan))


def _drawn(name: str, **context: object) -> SafeString:
    drawing = render_to_string(f"games/secret_code/{name}.html", context)
    return SafeString(strip_spaces_between_tags(drawing).strip())
