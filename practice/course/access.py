from django.http import Http404

from classrooms.models import Pupil
from practice.course.missions import MISSIONS
from practice.course.progress import Stop, route_of


def stop_on(route: list[Stop], key: str) -> Stop:
    if key not in MISSIONS:
        raise Http404
    return route[MISSIONS[key].number - 1]


def open_stop(pupil: Pupil, key: str) -> Stop | None:
    stop = stop_on(route_of(pupil), key)
    return stop if stop.open else None
