"""Help with working out is free, but a result that follows it is not known."""

from django.db import transaction
from django.http import QueryDict

from classrooms.models import Pupil
from games.arithmetic.facts import Fact
from games.pad import Entry
from games.working_out.asking import Asked, first_asked
from games.working_out.choosing import Known
from practice.attempts.known import known_facts
from practice.models import Puzzle

# More than any way with six dice has, and a bound on what one puzzle stores.
MOST_HELPED = 40


def stuck_at(form: QueryDict, own: Fact | str | None = None) -> Asked | None:
    """The step that waits for its result, the question's `own` calculation, or the typed line."""
    entry = Entry.sent(form)
    return first_asked(form.get("pending"), own, None if entry.tapped else entry.text)


def known_if_needed(pupil: Pupil) -> Known:
    """Read only for a way that has a choice of where to start."""
    yield from known_facts(pupil)


def with_help(helped: list[str], about: Asked) -> list[str]:
    return list(dict.fromkeys([*helped, *about.names]))[-MOST_HELPED:]


@transaction.atomic
def open_help(*, puzzle: Puzzle, about: Asked) -> None:
    """Doing so twice, or once the puzzle is over, changes nothing."""
    unfinished = Puzzle.objects.filter(pk=puzzle.pk, outcome="")
    for helped in unfinished.select_for_update().values_list("helped", flat=True):
        if (more := with_help(helped, about)) != helped:
            unfinished.update(helped=more)
