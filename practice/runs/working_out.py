"""Help with working out is free, but a result that follows it is not known."""

from django.db import transaction

from games.working_out.asking import Asked, asked
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.models import Puzzle

# More than any way with six dice has, and a bound on what one puzzle stores.
MOST_HELPED = 40


def stuck_at(question: Question, *, pending: str, line: str) -> Asked | None:
    """The step that waits for its result, the question's own calculation, or the typed line."""
    found = (
        asked(each) for each in (pending, KINDS[question.kind].to_work_out(question), line) if each
    )
    return next(filter(None, found), None)


def with_help(helped: list[str], about: Asked) -> list[str]:
    return list(dict.fromkeys([*helped, *map(str, about.facts)]))[-MOST_HELPED:]


@transaction.atomic
def open_help(*, puzzle: Puzzle, about: Asked) -> None:
    """Doing so twice, or once the puzzle is over, changes nothing."""
    unfinished = Puzzle.objects.filter(pk=puzzle.pk, outcome="")
    for helped in unfinished.select_for_update().values_list("helped", flat=True):
        if (more := with_help(helped, about)) != helped:
            unfinished.update(helped=more)
