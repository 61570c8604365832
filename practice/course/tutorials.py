"""The screens between a mission's door and a go. The address says where the pupil is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from practice.course.progress import Stop
from practice.course.reteaching import taught_again, worked_through
from practice.course.teaching import Moment

# More screens than any tutorial has.
_PLACES = {str(place): place for place in range(100)}


@dataclass(frozen=True)
class Tutorial:
    stop: Stop
    at: int = 0
    # It is made from the slips of the last go.
    again: bool = False
    # The pupil asked to be shown the question at this place, so it is watched instead.
    shown: int | None = None

    @classmethod
    def asked_for(cls, stop: Stop, query: Mapping[str, object]) -> Self:
        at, shown = (_PLACES.get(str(query.get(name))) for name in ("at", "shown"))
        return cls(stop, at or 0, "again" in query, shown)

    @property
    def query(self) -> dict[str, int]:
        shown = {} if self.shown is None else {"shown": self.shown}
        return {"at": self.at} | ({"again": 1} if self.again else {}) | shown

    @cached_property
    def _planned(self) -> list[Moment]:
        mission, last = self.stop.mission, self.stop.last
        examples = (*mission.watch, *mission.together)
        own = taught_again(mission, last) if self.again and last else []
        return own or [moment for example in examples for moment in example.moments]

    @cached_property
    def moments(self) -> list[Moment]:
        moments = list(self._planned)
        if self.shown is not None and self.shown < len(moments):
            moments[self.shown : self.shown + 1] = worked_through(moments[self.shown].question)
        return moments

    @property
    def moment(self) -> Moment | None:
        """None once the tutorial is over."""
        return self.moments[self.at] if self.at < len(self.moments) else None

    def moved(self, by: int) -> Self:
        return replace(self, at=self.at + by)

    def with_this_shown(self) -> Self:
        added = len(self.moments) - len(self._planned)
        place = self.at - added if self.shown is not None and self.at > self.shown else self.at
        return replace(self, at=place, shown=place)
