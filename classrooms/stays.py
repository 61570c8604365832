"""Who was in a class, and when. Its records keep those who have moved on, up to that moment."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Q
from django.utils import timezone

from classrooms.enrolment import in_order
from classrooms.models import Classroom, Group, Pupil, Stay
from classrooms.text import folded


def roll_of(
    classroom: Classroom, group: Group | None = None, since: date | None = None
) -> list[Pupil]:
    """Its pupils, then those who left on that day or later, who have a `left_at`."""
    here = in_order((group or classroom).pupils.all())
    ended = classroom.stays.filter(pupil__erased=False).exclude(pupil__classroom=classroom)
    latest = {stay.pupil: stay for stay in ended.select_related("pupil").order_by("left_at")}
    names = Counter(folded(pupil.name) for pupil in [*here, *latest])
    left = []
    for pupil, stay in latest.items():
        in_group = not group or str(group.uid) in stay.groups
        if in_group and timezone.localdate(stay.left_at) >= (since or date.min):
            pupil.left_at = stay.left_at
            # Their short name only tells them from their new classmates.
            pupil.name = pupil.full_name if names[folded(pupil.name)] > 1 else pupil.name
            left.append(pupil)
    return [*here, *in_order(left)]


def not_after_leaving(pupils: Sequence[Pupil], field: str) -> Q:
    """Of rows with a `pupil`: leaves out those whose time in `field` is after their `left_at`."""
    together = defaultdict(list)
    for pupil in pupils:
        if pupil.left_at:
            together[pupil.left_at].append(pupil.pk)
    return Q(*(~Q((f"{field}__gt", at), pupil__in=keys) for at, keys in together.items()))


@dataclass(frozen=True)
class Presence:
    """One pupil's time in one class."""

    # The first and last day of each stay, the latest last.
    spans: tuple[tuple[date, date], ...]
    # None while they are in it.
    left_at: datetime | None = None

    @classmethod
    def of(cls, pupil: Pupil, classroom_id: int, ended: Sequence[Stay] = ()) -> "Presence":
        spans = tuple((s.joined_on or date.min, timezone.localdate(s.left_at)) for s in ended)
        if pupil.classroom_id == classroom_id:
            return cls((*spans, (pupil.joined_on or date.min, date.max)))
        return cls(spans, ended[-1].left_at) if ended else cls(((date.min, date.max),))

    @property
    def first_day(self) -> date:
        return self.spans[0][0]

    @property
    def last_day(self) -> date:
        return self.spans[-1][1]

    def meets(self, first: date, last: date) -> bool:
        return any(joined <= last and first <= left for joined, left in self.spans)

    def outlasts(self, first: date, last: date) -> bool:
        """They were there from the first of these days until after the last."""
        return any(joined <= first and last < left for joined, left in self.spans)


def presences_of(
    pupils: Sequence[Pupil], classroom_ids: Collection[int]
) -> dict[tuple[int, int], Presence]:
    """By the keys of a pupil and a class."""
    ended = defaultdict(list)
    stays = Stay.objects.filter(pupil__in=pupils, classroom__in=classroom_ids)
    for stay in stays.order_by("left_at"):
        ended[stay.pupil_id, stay.classroom_id].append(stay)
    return {
        (pupil.pk, key): Presence.of(pupil, key, ended[pupil.pk, key])
        for pupil in pupils
        for key in classroom_ids
    }
