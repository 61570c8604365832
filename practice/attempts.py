"""Writes the record that grades and reports come from."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from uuid import UUID

from classrooms.models import Pupil
from games.arithmetic.calculation import Step, spell
from games.pad import Judgement
from practice.models import Attempt, Puzzle

# Past this a roll records no more wrong answers, so mashing keys cannot fill the disk.
MOST_ATTEMPTS = 30


@dataclass(frozen=True)
class Roll:
    """A roll, its code and what it allowed."""

    roll: UUID
    dice: Sequence[int]
    code: int
    fewest: int | None
    invited: str
    needed: str


def record_attempt(
    *,
    pupil: Pupil,
    source: str,
    roll: Roll,
    action: str,
    hints: int,
    now: datetime,
    answer: str = "",
    judgement: Judgement | None = None,
    puzzle: Puzzle | None = None,
) -> list[Attempt]:
    """Returns all the pupil's attempts at the roll. The same answer again adds nothing.

    The caller holds the lock on whatever the roll belongs to.
    """
    earlier = list(Attempt.objects.filter(roll=roll.roll, pupil=pupil))
    attempt = Attempt(
        pupil=pupil,
        source=source,
        puzzle=puzzle,
        action=action,
        answer=answer,
        correct=action == Attempt.Action.CANNOT and roll.fewest is None,
        hints=hints,
        opens_roll=not earlier,
        created_at=now,
        **asdict(roll),
    )
    if any(_gist(other) == _gist(attempt) for other in earlier):
        return earlier
    if judgement:
        if not judgement.correct and len(earlier) >= MOST_ATTEMPTS:
            return earlier
        _add_calculation(attempt, judgement, earlier)
    attempt.save()
    return [*earlier, attempt]


def _gist(attempt: Attempt) -> tuple[str, list[str]]:
    return attempt.action, attempt.answer.split()


def _add_calculation(attempt: Attempt, judgement: Judgement, earlier: list[Attempt]) -> None:
    attempt.correct = judgement.correct
    attempt.problem = judgement.problem or ""
    attempt.dice_used = judgement.dice_used
    attempt.steps = _stored(judgement.steps)
    attempt.slips = _stored(judgement.slips)
    attempt.used = spell(judgement.operations)
    used = "".join(other.newly_used for other in earlier)
    slipped = "".join(other.newly_slipped for other in earlier)
    attempt.newly_used = "".join(sign for sign in attempt.used if sign not in used)
    attempt.newly_slipped = "".join(
        sign for sign in spell(judgement.slipped & judgement.operations) if sign not in slipped
    )


def _stored(steps: Iterable[Step]) -> list[list[str]]:
    return [[str(s.left), s.operation.value, str(s.right), str(s.result)] for s in steps]
