"""A mission's examples, as a teacher would put them on the board."""

import re
from dataclasses import dataclass

from practice.course.notepad import Drawing, drawing_of
from practice.course.teaching import Example, Moment
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question

# A tap that is a whole step. Not 3/2=3/2, which only says how a fraction is typed.
_STEP = re.compile(r"([^=]+)=(?!\1$).+")


@dataclass(frozen=True)
class OnTheBoard:
    question: Question
    # Each with the equation that is written down while it is said, if any.
    steps: list[tuple[Moment, str]]
    drawing: Drawing | None
    # For a roll, the way that is taught: the solver's key might be another.
    way: str


def on_the_board(example: Example) -> OnTheBoard:
    question, line = example.question, example.entry.get("line")
    drawings = filter(None, map(drawing_of, reversed(example.moments)))
    return OnTheBoard(
        question=question,
        steps=[(moment, _written(moment)) for moment in example.moments],
        drawing=next(drawings, None),
        way=f"{line}={question.code}" if line and KINDS[question.kind].is_roll else "",
    )


def _written(moment: Moment) -> str:
    if moment.new_notes:
        return moment.notes[-1]
    return moment.tap if _STEP.fullmatch(moment.tap) else ""
