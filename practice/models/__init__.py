from practice.models import course, play, rewards, tallies, warm_ups
from practice.models.attempts import Attempt
from practice.models.drills import Drill, Puzzle, Run

__all__ = [
    "Attempt",
    "Drill",
    "Puzzle",
    "Run",
    "course",
    "play",
    "rewards",
    "tallies",
    "warm_ups",
]
