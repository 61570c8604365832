"""Where a class's heist stands at one moment."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db.models import QuerySet

from classrooms.models import Classroom
from classrooms.pause import lesson_clock
from classrooms.prepared import prepared
from practice.heist.way import Way
from practice.models.heists import Heist, HeistAgent


@dataclass(frozen=True)
class Standing:
    heist: Heist
    way: Way
    clock: datetime

    @classmethod
    def of(cls, heist: Heist, classroom: Classroom) -> Self:
        return cls(heist, Way(**heist.way), lesson_clock(classroom))

    @property
    def over(self) -> bool:
        return self.heist.stopped or self.way.won or self.clock >= self.heist.ends_at

    @property
    def seconds_to_end(self) -> float:
        return max((self.heist.ends_at - self.clock).total_seconds(), 0)

    @property
    def seconds_left(self) -> float:
        """On the guard's clock, which starts with the first laser."""
        if self.way.won_after is not None:
            return self.way.seconds - self.way.won_after
        return self.seconds_to_end if self.way.opened else self.way.seconds

    @property
    def outcome(self) -> str:
        if self.way.won:
            return "won"
        if not self.over:
            return ""
        return "stopped" if self.heist.stopped or not self.way.opened else "lost"


@prepared
def _heist(classroom: int) -> QuerySet[Heist]:
    return Heist.objects.filter(classroom=classroom)


@prepared
def _locked_heist(classroom: int) -> QuerySet[Heist]:
    return Heist.objects.select_for_update().filter(classroom=classroom)


def standing_of(classroom: Classroom, *, lock: bool = False) -> Standing | None:
    """The lock also guards the heist's agents."""
    found = (_locked_heist if lock else _heist)(classroom.pk)
    return Standing.of(found[0], classroom) if found else None


@prepared
def _agents(heist: int) -> QuerySet[HeistAgent]:
    return HeistAgent.objects.filter(heist=heist).defer("question", "helped")


def in_running_heist(classroom: Classroom) -> dict[int, HeistAgent]:
    """By the pupil's key."""
    standing = standing_of(classroom)
    agents = _agents(standing.heist.pk) if standing and not standing.over else []
    return {agent.pupil_id: agent for agent in agents}
