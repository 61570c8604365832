"""A teacher sets, changes and withdraws drills."""

from collections.abc import Sequence
from datetime import date, datetime
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from classrooms.models import Classroom, Pupil
from practice.exercises.mixes import Mix, gather
from practice.models import Drill


def set_drill(
    *,
    classroom: Classroom,
    title: str,
    mix: Mix,
    length: int = 10,
    hints: bool = True,
    own_facts: bool = False,
    due_on: date | None = None,
    chosen: Sequence[Pupil] = (),
    uid: UUID | None = None,
    now: datetime | None = None,
) -> Drill:
    """For the whole class if nobody is chosen. The same `uid` again sets nothing new.

    Raises NoPuzzles.
    """
    # The id comes from a form, so it could be that of another class's drill.
    if uid is None or Drill.objects.filter(uid=uid).exclude(classroom=classroom).exists():
        uid = uuid4()
    pools = gather(mix, seed=uid.int)
    with transaction.atomic():
        drill, new = Drill.objects.get_or_create(
            uid=uid,
            classroom=classroom,
            defaults={
                "title": title,
                "parts": mix.to_json(),
                "pool": [[each.to_json() for each in pool.questions] for pool in pools],
                "length": length,
                "hints": hints,
                "own_facts": own_facts,
                "due_on": due_on,
                "created_at": now or timezone.now(),
                "for_everyone": not chosen,
            },
        )
        if new:
            drill.chosen.set(chosen)
    return drill


def change_drill(*, drill: Drill, title: str, due_on: date | None) -> None:
    Drill.objects.filter(pk=drill.pk).update(title=title, due_on=due_on)


@transaction.atomic
def withdraw_drill(*, drill: Drill) -> None:
    """Work already done stays in the gradebook."""
    drill = Drill.objects.select_for_update().get(pk=drill.pk)
    if drill.runs.exists():
        Drill.objects.filter(pk=drill.pk).update(withdrawn=True)
    else:
        drill.delete()


def reopen_drill(*, drill: Drill) -> None:
    Drill.objects.filter(pk=drill.pk).update(withdrawn=False)
