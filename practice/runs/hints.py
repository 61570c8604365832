"""A pupil asks for help with searching. Asking twice changes nothing."""

from classrooms.changes import Topic, announce
from games.hint_ladder import Shown, Taken, WantedRung, climb
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.models import Puzzle


def take_hint(*, puzzle: Puzzle, asked: WantedRung) -> Shown | None:
    """None if the puzzle is over or has no hints. Following the pad writes nothing."""
    if puzzle.outcome or not puzzle.run.hints:
        return None
    taken = Taken.stored(puzzle.hints, puzzle.hint)
    shown = hint_for(puzzle.question, taken, asked)
    if shown is None or shown.taken == taken:
        return shown
    unchanged = Puzzle.objects.filter(pk=puzzle.pk, hints=puzzle.hints, outcome=puzzle.outcome)
    if unchanged.update(hints=shown.taken.rung, hint=shown.taken.to_json()):
        puzzle.hints, puzzle.hint = shown.taken.rung, shown.taken.to_json()
        announce(Topic.LESSON.of(puzzle.run.pupil.classroom_id))
        return shown
    # Another request came first, with an answer or a hint.
    puzzle.refresh_from_db(fields=["hints", "hint", "outcome", "points"])
    return take_hint(puzzle=puzzle, asked=asked)


def has_hints(question: Question) -> bool:
    return KINDS[question.kind].hint_request(question) is not None


def hint_for(question: Question, taken: Taken, asked: WantedRung) -> Shown | None:
    roll = KINDS[question.kind].hint_request(question)
    return climb(roll, taken=taken, asked=asked) if roll else None
