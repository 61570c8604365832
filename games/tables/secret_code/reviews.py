"""What each player at a tablet is told about their own play when the game is over."""

from collections import defaultdict
from dataclasses import dataclass

from games.arithmetic.calculation import Step
from games.models import Seat
from games.secret_code.hindsight import review, verdict_on
from games.secret_code.state import Play, State
from games.tables.game import Scene
from games.tables.log import history


@dataclass(frozen=True)
class OwnReview:
    seat: Seat
    codes: list[int]
    # The steps of the pupil's finest crack, as they were entered.
    clever_steps: tuple[Step, ...]


def own_reviews(scene: Scene[State]) -> list[OwnReview]:
    """What the computer did in somebody's place is left out."""
    turns: dict[int, dict[int, list[Play]]] = defaultdict(lambda: defaultdict(list))
    for move, before, after in history(scene.table):
        if before and after.plays > before.plays and not move.by_computer:
            turns[before.seat][before.round].append(after.turn[-1])
    reviews = []
    for seat in scene.mine or [scene.me]:
        own = turns[seat.number].values()
        finest = review(own, scene.state.rules.operations).finest
        codes = [play.code for turn in own for play in turn if play.cracked]
        reviews.append(OwnReview(seat, codes, verdict_on(finest).steps if finest else ()))
    return reviews
