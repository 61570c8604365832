"""A pupil asks for help with searching. Asking twice changes nothing."""

from classrooms.changes import Topic, announce
from games.arithmetic.hints import Ladder
from games.hint_fetching import hint_fetcher, next_rung
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.models import Puzzle


def take_hint(*, puzzle: Puzzle, wanted: str, steps: str = "") -> None:
    rung = next_rung(taken=puzzle.hints, wanted=wanted)
    if rung == puzzle.hints or puzzle.outcome or not puzzle.run.hints:
        return
    if ladder := ladder_for(puzzle.question, steps):
        unchanged = Puzzle.objects.filter(pk=puzzle.pk, hints=puzzle.hints, outcome=puzzle.outcome)
        unchanged.update(hints=rung, hint=ladder.to_json())
        announce(Topic.LESSON.of(puzzle.run.pupil.classroom_id))
        puzzle.refresh_from_db(fields=["hints", "hint", "outcome", "points"])


def has_hints(question: Question) -> bool:
    return KINDS[question.kind].hint_request(question, "") is not None


def ladder_for(question: Question, steps: str) -> Ladder | None:
    asked = KINDS[question.kind].hint_request(question, steps)
    return hint_fetcher.ladder(asked) if asked else None
