"""Reads the lesson plans from wings/*.toml. The examples are the mission's own."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from practice.course.missions import Mission


@dataclass(frozen=True)
class LikelySlip:
    advice: str
    # An equation as a pupil might give it, if the slip shows in one.
    wrong: str = ""
    right: Sequence[str] = ()


@dataclass(frozen=True)
class ClassQuestion:
    ask: str
    # Equations to listen for.
    answers: Sequence[str]


@dataclass(frozen=True)
class LessonPlan:
    """Its texts are in English: they are translated where they are shown."""

    aim: str
    slips: Sequence[LikelySlip]
    questions: Sequence[ClassQuestion]

    @property
    def texts(self) -> list[str]:
        return [self.aim, *(s.advice for s in self.slips), *(q.ask for q in self.questions)]


@cache
def plans_in(wing: int) -> dict[str, LessonPlan]:
    path = Path(__file__).with_name("wings") / f"{wing}.toml"
    return {
        key: LessonPlan(
            aim=entry["aim"],
            slips=[LikelySlip(**slip) for slip in entry["slips"]],
            questions=[ClassQuestion(**question) for question in entry["questions"]],
        )
        for key, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


def plan_for(mission: Mission) -> LessonPlan:
    return plans_in(mission.wing)[mission.key]
