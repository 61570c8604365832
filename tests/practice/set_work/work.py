from datetime import timedelta

import time_machine
from django.urls import reverse
from django.utils import timezone

from games.tables.options import Options
from practice.assignments.setting import set_work
from practice.assignments.tasks import CheckTask, DrillTask, GameTask, MinutesTask, MissionTask
from practice.assignments.to_do import to_do
from practice.drills.presets import PRESETS

TASKS = {
    "drill": DrillTask("Sums", PRESETS["plus-minus"].mix, 2),
    "mission": MissionTask("divide"),
    "game": GameTask(Options(short=True)),
    "check": CheckTask("tables"),
    "minutes": MinutesTask(10, 3),
}


def day(days):
    return timezone.localdate() + timedelta(days)


def later(days):
    return time_machine.travel(timezone.now() + timedelta(days))


def url(name, *things):
    return reverse(f"practice:{name}", args=[getattr(each, "uid", each) for each in things])


def a_mission(classroom, key="divide", **options):
    return set_work(classroom=classroom, task=MissionTask(key), **options)


def subjects(pupil):
    pupil.refresh_from_db()
    return [level.subject for level in to_do(pupil)]
