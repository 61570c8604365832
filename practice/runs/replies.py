from django.http import HttpResponse
from django_htmx.http import reswap, retarget


def in_place_of_puzzle(response: HttpResponse) -> HttpResponse:
    """The reply replaces the whole puzzle, and not only the pad's verdict."""
    return reswap(retarget(response, "#puzzle"), "outerHTML")
