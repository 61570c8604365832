"""What each player at a tablet is told about their own play when the game is over."""

from collections import defaultdict
from dataclasses import dataclass

from games.arithmetic.calculation import Operation, in_order
from games.arithmetic.checker import Verdict
from games.models import Seat
from games.secret_code.hindsight import Review, review, verdict_on
from games.secret_code.state import Play, State
from games.tables.game import Scene
from games.tables.log import history
from games.tables.secret_code.story import lesson_of


@dataclass(frozen=True)
class OwnReview:
    seat: Seat
    figures: Review
    operations: list[tuple[Operation, int]]

    @property
    def finest(self) -> Verdict | None:
        return verdict_on(self.figures.finest) if self.figures.finest else None

    @property
    def lesson(self) -> str:
        return lesson_of(self.figures.lesson) if self.figures.lesson else ""


def own_reviews(scene: Scene[State]) -> list[OwnReview]:
    """What the computer did in somebody's place is left out."""
    turns: dict[int, dict[int, list[Play]]] = defaultdict(lambda: defaultdict(list))
    for move, before, after in history(scene.table):
        if before and after.plays > before.plays and not move.by_computer:
            turns[before.seat][before.round].append(after.turn[-1])
    allowed, reviews = scene.state.rules.operations, []
    for seat in scene.mine or [scene.me]:
        figures = review(turns[seat.number].values(), allowed)
        used = [(operation, figures.operations[operation]) for operation in in_order(allowed)]
        reviews.append(OwnReview(seat, figures, used))
    return reviews
