"""Writes the record that grades and reports come from."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import permutations
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from classrooms.changes import Topic, announce
from classrooms.models import Pupil
from classrooms.prepared import prepared
from classrooms.quick_writes import insert
from games.arithmetic.calculation import Step, in_order, spell
from games.arithmetic.facts import Fact
from games.pad import Judgement
from practice.attempts.tallying import tally_new_attempts
from practice.attempts.tries import Try, is_free
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.models import Attempt, Puzzle

# Past this a roll records no more wrong answers, so mashing keys cannot fill the disk.
MOST_ATTEMPTS = 30
# One attempt in this many tallies its pupil's new ones, so that a report never has many to catch
# up on. A prime, so that pupils who answer in turn all get their go.
TALLY_EVERY = 101


@prepared
def _attempts_at(roll: UUID, pupil: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(roll=roll, pupil=pupil)


def record_attempt(
    *,
    pupil: Pupil,
    source: str,
    roll: UUID,
    question: Question,
    action: str,
    hints: int,
    now: datetime,
    answer: str = "",
    judgement: Judgement | None = None,
    helped: Sequence[str] = (),
    puzzle: Puzzle | None = None,
) -> list[Attempt]:
    """Returns all the pupil's attempts at the roll. The same answer again adds nothing.

    The caller holds the lock on whatever the roll belongs to.
    """
    earlier = _attempts_at(roll, pupil.pk)
    if any((other.action, other.answer.split()) == (action, answer.split()) for other in earlier):
        return earlier
    tried = as_try(
        question, action=action, hints=hints, answer=answer, judgement=judgement, helped=helped
    )
    # Free tries have a limit of their own, or enough of them would make wrong ones free too.
    alike = sum(is_free(other) == is_free(tried) for other in earlier)
    if judgement and not judgement.correct and alike >= MOST_ATTEMPTS:
        return earlier
    attempt = Attempt(
        pupil=pupil,
        source=source,
        puzzle=puzzle,
        roll=roll,
        opens_roll=not earlier,
        created_at=now,
        **tried._asdict(),
    )
    insert(attempt)
    announce(Topic.LESSON.of(pupil.classroom_id))
    if attempt.pk % TALLY_EVERY == 0:
        transaction.on_commit(lambda: tally_new_attempts([pupil.pk]), robust=True)
    return [*earlier, attempt]


def as_try(
    question: Question,
    *,
    action: str,
    hints: int,
    answer: str,
    judgement: Judgement | None,
    helped: Sequence[str] = (),
) -> Try:
    is_roll = KINDS[question.kind].is_roll
    tried = Try(
        fewest=question.fewest,
        invited=spell(question.invited) if is_roll else "",
        needed=spell(question.needed),
        action=action,
        answer=answer,
        hints=hints,
        correct=action == Attempt.Action.CANNOT and question.fewest is None,
        kind=question.kind,
        dice=list(question.dice),
        code=question.code,
        fact=str(question.fact or _only_fact(question) or ""),
        helped=list(helped),
    )
    if judgement is None:
        return tried
    return tried._replace(
        correct=judgement.correct,
        problem=judgement.problem or "",
        dice_used=judgement.dice_used,
        steps=_stored(judgement.steps),
        slips=_stored(judgement.slips),
        used=spell(judgement.operations) if is_roll else "",
        slipped=spell(judgement.slipped),
    )


def _only_fact(question: Question) -> Fact | None:
    """What cracks two dice, or tiles that were dealt before puzzles kept their fact."""
    if not KINDS[question.kind].is_roll or not (question.tiles or len(question.dice) == 2):
        return None
    facts = (
        Fact(left, operation, right)
        for operation in in_order(question.needed)
        for left, right in permutations(question.dice, 2)
    )
    return next((fact for fact in facts if fact.result == question.code), None)


def _stored(steps: Iterable[Step]) -> list[list[str]]:
    return [[str(s.left), s.operation.value, str(s.right), str(s.result)] for s in steps]
