"""How far pupils have come in the course, and which missions are open to them."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from classrooms.models import Pupil
from practice.course.missions import MISSIONS, Mission
from practice.course.plans import plan_of
from practice.exercises.mixes import deal_kept
from practice.models import Run
from practice.models.course import CoursePlan
from practice.models.play import GameResult
from practice.runs import starting

Door = CoursePlan.Door


@dataclass(frozen=True)
class Stop:
    """One mission, as it stands for one pupil."""

    mission: Mission
    door: str
    open: bool
    mastered: bool
    begun: Run | None
    # Finished goes.
    tries: int

    @property
    def assigned(self) -> bool:
        return self.door == Door.ASSIGNED and not self.mastered

    @property
    def rule(self) -> Run | Mission:
        """Has `goal` and `length`. Work that was begun keeps the rule that it began with."""
        return self.begun or self.mission


def routes_of(pupils: Sequence[Pupil], plan: CoursePlan) -> list[list[Stop]]:
    goes: defaultdict[tuple[int, str], list[Run]] = defaultdict(list)
    for run in Run.objects.filter(pupil__in=pupils).exclude(mission=""):
        goes[run.pupil_id, run.mission].append(run)
    # Most pupils are not that far, so the games are only looked at when it matters.
    have_played: Callable[[], set[int]] = cache(lambda: finishers(pupils))

    def route(pupil: Pupil) -> list[Stop]:
        stops: list[Stop] = []
        for key, mission in MISSIONS.items():
            door, own = plan.doors.get(key, Door.IN_TURN), goes[pupil.pk, key]
            reached = (
                not stops or stops[-1].mastered or bool(own) or door in (Door.OPEN, Door.ASSIGNED)
            )
            played = mission.is_game and reached and pupil.pk in have_played()
            stops.append(
                Stop(
                    mission=mission,
                    door=door,
                    open=reached and door != Door.LOCKED,
                    mastered=played or any(run.mastered for run in own),
                    begun=next((run for run in own if not run.finished_at), None),
                    tries=sum(bool(run.finished_at) for run in own),
                )
            )
        return stops

    return [route(pupil) for pupil in pupils]


def finishers(pupils: Iterable[Pupil]) -> set[int]:
    """The keys of those who have played a game on the full board to its end, with skill."""
    results = GameResult.objects.filter(pupil__in=pupils, short=False, skilful=True)
    return set(results.values_list("pupil", flat=True))


def route_of(pupil: Pupil) -> list[Stop]:
    return routes_of([pupil], plan_of(pupil.classroom))[0]


def next_on(route: Sequence[Stop]) -> Stop | None:
    """What the teacher assigned, else what was begun, else onward from the furthest mastered."""
    furthest = max((stop.mission.number for stop in route if stop.mastered), default=0)
    return min(
        (stop for stop in route if stop.open and not stop.mastered),
        key=lambda stop: (not stop.assigned, not stop.begun, stop.mission.number < furthest),
        default=None,
    )


def next_mission(pupil: Pupil) -> Stop | None:
    return next_on(route_of(pupil))


def start_mission(
    *, pupil: Pupil, mission: Mission, rng: random.Random | None = None, now: datetime | None = None
) -> Run:
    mix = mission.mix
    if mix is None:
        raise ValueError("a game is started at a table")
    run = Run(
        pupil=pupil,
        mission=mission.key,
        goal=mission.goal,
        length=mission.length,
        graded=False,
        hints=True,
    )
    return starting.start(run, lambda: deal_kept(mix, run.length, rng), now)
