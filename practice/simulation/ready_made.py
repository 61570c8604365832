"""All the work that the site makes up by itself, for simulated pupils to go through."""

import random
from typing import NamedTuple

from games.arithmetic.calculation import ALL, Operation, read_operations
from games.arithmetic.facts import Fact
from games.working_out.mistakes import Mistake
from practice.attempts.tries import Try
from practice.course.missions import MISSIONS
from practice.course.practise import ADAPTIVE_LENGTH
from practice.drills.presets import OWN_FACTS, PRESETS, TABLE_PRESETS
from practice.drills.starting import PRACTICE_LENGTH
from practice.exercises.mixes import Mix
from practice.reports.remedies import Aim, remedy_for
from practice.simulation.lesson import Player, practise

_DRILL_LENGTH = 10
_SOME_FACTS = list(map(Fact.read, ["7*8", "49/7", "13-8"]))


class ReadyMade(NamedTuple):
    name: str
    mix: Mix
    length: int
    goal: int | None = None


def ready_made() -> list[ReadyMade]:
    drills = [*PRESETS.values(), OWN_FACTS, *TABLE_PRESETS]
    found = [
        ReadyMade(f"mission {m.key}", m.mix, m.length, m.goal) for m in MISSIONS.values() if m.mix
    ]
    found += [ReadyMade(f"drill {each.key}", each.mix, _DRILL_LENGTH) for each in drills]
    found += [
        ReadyMade(f"practice {key}", each.mix, PRACTICE_LENGTH) for key, each in PRESETS.items()
    ]
    remedies = {
        **{f"{sign}": remedy_for(Aim.OPERATION, sign, (), None, ALL) for sign in Operation},
        **{f"{slip}": remedy_for(Aim.SLIPS, None, (), slip, ALL) for slip in Mistake},
        "facts": remedy_for(Aim.FACTS, None, _SOME_FACTS, None, ALL),
        **{
            f"{aim} {signs}": remedy_for(aim, None, (), None, read_operations(signs))
            for aim in (Aim.DECIDE, Aim.NO_HINTS, Aim.RESTART)
            for signs in ("+-", "+-*/")
        },
    }
    return found + [ReadyMade(f"remedy {name}", mix, n) for name, (_, mix, n) in remedies.items()]


def practise_goes(
    player: Player, goes: int, signs: str, rng: random.Random
) -> list[list[list[Try]]]:
    count = goes * ADAPTIVE_LENGTH
    [record] = practise([player], puzzles=count, rng=rng, operations=read_operations(signs))
    return [record.played[n : n + ADAPTIVE_LENGTH] for n in range(0, count, ADAPTIVE_LENGTH)]
