"""`reverse` for the addresses that every puzzle and move shows, at a tenth of its cost."""

from functools import cache
from uuid import UUID

from django.urls import reverse

STAND_IN = UUID(int=0)


def address_of(route: str, *ids: UUID) -> str:
    return _pattern(route, len(ids)).format(*ids)


@cache
def _pattern(route: str, ids: int) -> str:
    return reverse(route, args=[STAND_IN] * ids).replace(str(STAND_IN), "{}")
