"""What the wall keeps of the class's work. No pupil's name or id, and no slip, gets this far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.arithmetic.calculation import Step, read_operations
from games.arithmetic.difficulty import difficulty
from games.arithmetic.solver import solve
from practice.attempts.tries import is_flawless, read_step
from practice.exercises.question import Question
from practice.models import Attempt
from practice.models.heists import Heist

SHOWN = 3
# The seconds for which the newest way stays on top. One of a single step waits longer for its
# place, so that longer ways come up often and everybody's do sometimes.
_READING, _READING_BEFORE_ONE_STEP = 6, 12


@dataclass(frozen=True)
class Highlight:
    key: int
    code: int
    steps: Sequence[Step]
    dice: Sequence[int] = ()


def note_clever(heist: Heist, attempts: Sequence[Attempt], after: float) -> None:
    """Clever is right at once, with the fewest dice."""
    last = attempts[-1]
    if not is_flawless(attempts) or last.dice_used != last.fewest:
        return
    wait = _READING if len(last.steps) > 1 else _READING_BEFORE_ONE_STEP
    if not heist.clever or after - heist.clever[0]["after"] >= wait:
        way = {"after": after, "code": last.code, "steps": last.steps}
        heist.clever = [way, *heist.clever][:SHOWN]


def note_hard(heist: Heist, question: Question) -> None:
    """For a roll that opened a laser. How its pupil fared plays no part, so it shames nobody."""
    work = difficulty(question.dice, question.code, operations=question.operations) or 0
    newest = {"work": work, "dice": question.dice, "code": question.code}
    rolls: list[dict[str, Any]] = [*heist.hardest, newest]
    by_code = {roll["code"]: roll for roll in sorted(rolls, key=lambda roll: roll["work"])}
    heist.hardest = sorted(by_code.values(), key=lambda roll: -roll["work"])[:SHOWN]


def clever_ways(heist: Heist) -> list[Highlight]:
    return [
        Highlight(round(way["after"]), way["code"], [read_step(step) for step in way["steps"]])
        for way in heist.clever
    ]


def hardest_codes(heist: Heist) -> list[Highlight]:
    return [
        Highlight(place, roll["code"], way_to(roll["dice"], roll["code"], heist), roll["dice"])
        for place, roll in enumerate(heist.hardest)
    ]


def way_to(dice: Sequence[int], code: int, heist: Heist) -> Sequence[Step]:
    way = solve(dice, code, operations=read_operations(heist.operations))
    assert way, "every code that is dealt can be cracked"
    return way.steps
