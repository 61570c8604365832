"""The teacher starts a heist, or stops it early."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse

from classrooms.changes import Topic, announce
from classrooms.models import Classroom
from classrooms.pause import lesson_clock
from practice.calls.calling import call_pupils, drop_calls
from practice.heist.paying import pay_everyone
from practice.heist.standing import standing_of
from practice.heist.way import Way
from practice.models.heists import Heist
from practice.models.play import GameRules

MINUTES = (5, 10, 15)
WAITS_FOR_FIRST_LASER = timedelta(minutes=45)


@transaction.atomic
def start_heist(*, classroom: Classroom, minutes: int) -> bool:
    """False if one is running, which then goes on."""
    classroom = Classroom.objects.select_for_update(no_key=True).get(pk=classroom.pk)
    if before := standing_of(classroom, lock=True):
        if not before.over:
            return False
        pay_everyone(heist=before.heist)
        before.heist.delete()
    rules = GameRules.of(classroom)
    Heist.objects.create(
        classroom=classroom,
        operations=rules.operations,
        faces=rules.faces,
        way=vars(Way(60 * minutes, dict.fromkeys(rules.operations, 1))),
        ends_at=lesson_clock(classroom) + WAITS_FOR_FIRST_LASER,
    )
    announce(Topic.HEIST.of(classroom.pk), Topic.LASERS.of(classroom.pk))
    call_pupils(pupils=classroom.pupils.all(), path=reverse("practice:join_heist"))
    return True


@transaction.atomic
def stop_heist(*, classroom: Classroom, shown: str) -> None:
    """`shown` is the heist on the teacher's page, so an old tab stops no newer one."""
    standing = standing_of(classroom, lock=True)
    if standing and not standing.over and str(standing.heist.uid) == shown:
        standing.heist.stopped = True
        standing.heist.save(update_fields=["stopped"])
        announce(Topic.HEIST.of(classroom.pk), Topic.LASERS.of(classroom.pk))
        drop_calls(path=reverse("practice:join_heist"), pupils=classroom.pupils.all())
