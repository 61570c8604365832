"""The teacher starts a warm-up, reveals its ways and ends it.

Each change names the `roll` that the page showed, so a double click or an old tab does nothing.
"""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from classrooms.changes import Topic, announce
from classrooms.models import Classroom
from practice.calls.calling import call_pupils, drop_calls
from practice.models.warm_ups import WarmUp
from practice.warm_up.board import board_of
from practice.warm_up.rolls import choose_roll

STAYS_OPEN = timedelta(minutes=45)


def running(classroom: Classroom) -> QuerySet[WarmUp]:
    """Holds one warm-up or none."""
    return WarmUp.objects.filter(classroom=classroom, open_until__gt=timezone.now())


def lock(classroom: Classroom, roll: str) -> WarmUp | None:
    warm_up = running(classroom).select_for_update().first()
    return warm_up if warm_up and str(warm_up.uid) == roll else None


def start_warm_up(
    *, classroom: Classroom, operations: str, roll: str = "", rng: random.Random | None = None
) -> None:
    dice, code = choose_roll(operations, rng or random.Random())
    with transaction.atomic():
        Classroom.objects.select_for_update().get(pk=classroom.pk)
        if running(classroom).exists() and not lock(classroom, roll):
            return
        WarmUp.objects.filter(classroom=classroom).delete()
        WarmUp.objects.create(
            classroom=classroom,
            dice=dice,
            code=code,
            operations=operations,
            open_until=timezone.now() + STAYS_OPEN,
        )
        announce(Topic.WARM_UP.of(classroom.pk), Topic.WAYS.of(classroom.pk))
        call_pupils(pupils=classroom.pupils.all(), path=reverse("practice:join_warm_up"))


@transaction.atomic
def reveal_way(*, classroom: Classroom, roll: str, shown: str) -> None:
    """`shown` is how many ways the page had on the wall."""
    if not (warm_up := lock(classroom, roll)):
        return
    board = board_of(warm_up)
    if board.hidden and shown == str(len(board.shown)):
        warm_up.revealed.append(board.hidden[0].gist)
        warm_up.open_until = timezone.now() + STAYS_OPEN
        warm_up.save(update_fields=["revealed", "open_until"])
        announce(Topic.WAYS.of(classroom.pk))
        if len(board.hidden) == 1:
            announce(Topic.WARM_UP.of(classroom.pk))
            drop_calls(path=reverse("practice:join_warm_up"), pupils=classroom.pupils.all())


@transaction.atomic
def end_warm_up(*, classroom: Classroom, roll: str) -> None:
    if warm_up := lock(classroom, roll):
        warm_up.delete()
        announce(Topic.WARM_UP.of(classroom.pk), Topic.WAYS.of(classroom.pk))
        drop_calls(path=reverse("practice:join_warm_up"), pupils=classroom.pupils.all())
