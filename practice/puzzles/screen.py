"""What practice/puzzles/_puzzle.html needs, for a pupil's puzzle and a teacher's trial alike."""

from dataclasses import dataclass

from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.puzzles.rooms import room_for
from practice.runs.hints import has_hints
from practice.runs.review import Review


@dataclass(frozen=True)
class Screen:
    question: Question
    title: str
    # Chooses the room that is drawn behind it, and the exhibit in that room.
    room: str
    exhibit: str
    position: int
    done: int
    length: int
    # Names the pad's unfinished work.
    draft: str
    url: str
    answer_url: str
    hint_url: str
    stuck_url: str
    give_up_url: str
    # Where "Next code" leads.
    onward_url: str
    hints_allowed: bool
    review: Review | None = None
    rung: int = 0

    def context(self) -> dict[str, object]:
        return vars(self) | {
            "hints": self.hints_allowed and has_hints(self.question),
            "room": room_for(self.room, self.exhibit),
            "deciding": KINDS[self.question.kind].may_be_refused,
            "right": bool(self.review and self.review.last.correct),
            "tiles": self.question.tiles,
        }
