"""A pupil sends a way. Nothing here is graded or goes into reports."""

from dataclasses import dataclass
from enum import StrEnum

from django.db import transaction

from classrooms.changes import Topic, announce
from classrooms.models import Pupil
from games.arithmetic.calculation import read_operations
from games.arithmetic.checker import check
from games.arithmetic.printer import show
from games.arithmetic.variety import gist
from games.pad import Entry, Judgement, judge
from practice.models.warm_ups import WarmUp
from practice.warm_up.board import is_finished
from practice.warm_up.leading import lock


class Arrival(StrEnum):
    NEW = "new"
    SENT_BEFORE = "sent_before"
    ON_THE_WALL = "on_the_wall"


@dataclass(frozen=True)
class Receipt:
    warm_up: WarmUp
    judgement: Judgement
    arrival: Arrival | None = None  # None unless it cracks the code


@transaction.atomic
def send_way(*, pupil: Pupil, roll: str, entry: Entry) -> Receipt | None:
    """None if that roll is over."""
    if not (warm_up := lock(pupil.classroom, roll)) or is_finished(warm_up):
        return None
    operations = read_operations(warm_up.operations)
    judgement = judge(entry, dice=warm_up.dice, code=warm_up.code, operations=operations)
    way = judgement.correct and check(entry.text, warm_up.dice, warm_up.code).calculation
    if not way:
        return Receipt(warm_up, judgement)
    key = gist(way)
    if key in warm_up.revealed:
        return Receipt(warm_up, judgement, Arrival.ON_THE_WALL)
    _, new = warm_up.sent.get_or_create(pupil=pupil, gist=key, defaults={"line": show(way)})
    announce(Topic.WAYS.of(pupil.classroom_id))
    return Receipt(warm_up, judgement, Arrival.NEW if new else Arrival.SENT_BEFORE)
