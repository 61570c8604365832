"""A pupil answers a puzzle, asks for a hint, or gives up. Doing so twice changes nothing."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from classrooms.changes import Topic, announce
from classrooms.prepared import prepared
from games.arithmetic import puzzles
from games.arithmetic.calculation import Operations, spell
from games.arithmetic.hints import Ladder
from games.arithmetic.puzzles import Kind
from games.hint_fetching import hint_fetcher, next_rung
from games.hint_request import HintRequest
from games.pad import Entry, Judgement, judge
from practice.attempts.grading import FULL, score
from practice.attempts.recording import RollAndCode, record_attempt
from practice.models import Attempt, Puzzle
from practice.rewards.earning import reward_run


def submit_answer(*, puzzle: Puzzle, entry: Entry, now: datetime | None = None) -> Judgement:
    judgement = judge(
        entry,
        dice=puzzle.dice,
        code=puzzle.code,
        operations=puzzle.operations,
        must_use=puzzle.demanded,
    )
    if entry.text and not judgement.on_the_way:
        _record(puzzle, Attempt.Action.CALCULATION, now, entry.text, judgement)
    return judgement


def give_up(*, puzzle: Puzzle, now: datetime | None = None) -> None:
    """Where the asked is "can it be cracked?", this is the answer "no"."""
    deciding = puzzle.kind == Kind.DECIDE
    _record(puzzle, Attempt.Action.CANNOT if deciding else Attempt.Action.GIVE_UP, now)


def take_hint(*, puzzle: Puzzle, wanted: str, steps: str = "") -> None:
    rung = next_rung(taken=puzzle.hints, wanted=wanted)
    if rung == puzzle.hints or puzzle.outcome or not puzzle.run.hints:
        return
    ladder = ladder_for(puzzle.certified, puzzle.operations, steps)
    unchanged = Puzzle.objects.filter(pk=puzzle.pk, hints=puzzle.hints, outcome=puzzle.outcome)
    unchanged.update(hints=rung, hint=ladder.to_json())
    announce(Topic.LESSON.of(puzzle.run.pupil.classroom_id))
    puzzle.refresh_from_db(fields=["hints", "hint", "outcome", "points"])


def ladder_for(puzzle: puzzles.Puzzle, operations: Operations, steps: str) -> Ladder:
    return hint_fetcher.ladder(
        HintRequest(
            dice=sorted(puzzle.dice),
            code=puzzle.code,
            operations=spell(operations),
            must_use=puzzle.must_use.value if puzzle.must_use else "",
            fewest=puzzle.kind == Kind.FEWEST,
            steps=steps,
        )
    )


@prepared
def _locked(puzzle: int) -> QuerySet[Puzzle, tuple[int, str, int, int, int, int]]:
    """One query locks both rows and reads what another request may have changed in them."""
    changing = "hints", "outcome", "points", "run__done", "run__flawless", "run__points"
    return Puzzle.objects.select_for_update().filter(pk=puzzle).values_list(*changing)


@transaction.atomic
def _record(
    puzzle: Puzzle,
    action: str,
    now: datetime | None,
    answer: str = "",
    judgement: Judgement | None = None,
) -> None:
    now = now or timezone.now()
    run = puzzle.run
    if (latest := next(iter(_locked(puzzle.pk)), None)) is None:
        # The pupil was erased after this request began.
        raise Http404
    puzzle.hints, puzzle.outcome, puzzle.points, run.done, run.flawless, run.points = latest
    if puzzle.outcome:
        return
    attempts = record_attempt(
        pupil=run.pupil,
        source=Attempt.Source.DRILL if run.graded else Attempt.Source.PRACTICE,
        roll=RollAndCode(
            puzzle.uid, puzzle.dice, puzzle.code, puzzle.fewest, puzzle.invited, puzzle.needed
        ),
        action=action,
        hints=puzzle.hints,
        now=now,
        answer=answer,
        judgement=judgement,
        puzzle=puzzle,
    )
    result = score(puzzle.kind, attempts)
    if not result.outcome:
        return
    puzzle.outcome, puzzle.points = result.outcome, result.points
    puzzle.save(update_fields=["outcome", "points"])
    run.done += 1
    run.flawless += result.points == FULL
    run.points += result.points
    run.finished_at = now if run.done == run.length else None
    run.save(update_fields=["done", "flawless", "points", "finished_at"])
    if run.finished_at:
        reward_run(run=run, now=now)
