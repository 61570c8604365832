"""Weekly goals, and work towards them."""

from datetime import date, timedelta

from practice.assignments.setting import Dates, set_work
from practice.assignments.tasks import MinutesTask
from practice.attempts.reading import midnight
from practice.models import Run

MONDAY = date(2027, 3, 1)


def day(number):
    return MONDAY + timedelta(days=number)


def set_goal(classroom, minutes=10, days=3, *, opens=None, due=None, **more):
    dates = Dates(*(None if number is None else day(number) for number in (opens, due)))
    return set_work(classroom=classroom, task=MinutesTask(minutes, days), dates=dates, **more)


def worked(pupil, *days, minutes=10, since=MONDAY):
    """One finished run on each of these days, at five in the afternoon."""
    for number in days:
        at = midnight(since + timedelta(days=number)) + timedelta(hours=17)
        seconds = round(60 * minutes)
        rules = {"preset": "times", "graded": False, "hints": True, "length": 8, "done": 8}
        Run.objects.create(pupil=pupil, **rules, counted=seconds, active=seconds, finished_at=at)
