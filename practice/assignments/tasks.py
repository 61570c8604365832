"""The five things that can be set."""

from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from games.tables.options import Options
from practice.exercises.mixes import Mix, gather
from practice.models.assignments import Assignment, Level

Kind = Assignment.Kind


@dataclass(frozen=True)
class DrillTask:
    kind: ClassVar = Kind.DRILL
    title: str
    mix: Mix
    length: int = 10
    hints: bool = True
    own_facts: bool = False
    # As in Drill.pool. Without it the solver is asked.
    pool: list[list[dict[str, Any]]] | None = None

    def drill_fields(self, seed: int) -> dict[str, Any]:
        """Raises NoPuzzles."""
        pool = self.pool or [
            [each.to_json() for each in part.questions] for part in gather(self.mix, seed=seed)
        ]
        plain = {name: getattr(self, name) for name in ("title", "length", "hints", "own_facts")}
        return plain | {"parts": self.mix.to_json(), "pool": pool}


@dataclass(frozen=True)
class MissionTask:
    kind: ClassVar = Kind.MISSION
    key: str


@dataclass(frozen=True)
class GameTask:
    kind: ClassVar = Kind.GAME
    options: Options


@dataclass(frozen=True)
class CheckTask:
    kind: ClassVar = Kind.CHECK
    # "course" or "tables".
    key: str


@dataclass(frozen=True)
class MinutesTask:
    kind: ClassVar = Kind.MINUTES
    minutes: int
    # In a week.
    days: int


Task = DrillTask | MissionTask | GameTask | CheckTask | MinutesTask


def level_fields(task: Task) -> dict[str, Any]:
    match task:
        case MissionTask(key) | CheckTask(key):
            return {"subject": key}
        case GameTask(options):
            return {"settings": asdict(options)}
        case MinutesTask():
            return asdict(task)
    return {}


def task_of(level: Level) -> Task:
    if drill := level.drill:
        return DrillTask(
            drill.title, drill.mix, drill.length, drill.hints, drill.own_facts, drill.pool
        )
    match level.assignment.kind:
        case Kind.MISSION:
            return MissionTask(level.subject)
        case Kind.CHECK:
            return CheckTask(level.subject)
        case Kind.GAME:
            return GameTask(level.options)
    return MinutesTask(level.minutes, level.days)
