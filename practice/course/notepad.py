"""The picture of a moment of teaching, which keeps step with the notes beside it."""

import re
from dataclasses import dataclass

from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from games.working_out.asking import asked
from games.working_out.choosing import way_for
from games.working_out.products import multiplying, multiplying_from_neighbours
from games.working_out.quotients import dividing, dividing_from_neighbours
from games.working_out.sums import adding, taking_away
from games.working_out.way import Picture, Task, Way
from practice.course.teaching import Moment

_WAYS = {
    Operation.ADD: (adding,),
    Operation.SUBTRACT: (taking_away,),
    Operation.MULTIPLY: (multiplying, multiplying_from_neighbours),
    Operation.DIVIDE: (dividing, dividing_from_neighbours),
}


@dataclass(frozen=True)
class Drawing:
    picture: Picture
    # Of the way's steps, as far as the notes have come.
    results: list[int]
    # The step that the newest note is about.
    lit: int | None


def way_named(fact: Fact, name: str = "") -> Way | None:
    if not name:
        return way_for(fact)
    ways = (way for some in _WAYS[fact.operation] for way in some(fact.left, fact.right))
    return next((way for way in ways if way.strategy == name), None)


def drawing_of(moment: Moment) -> Drawing | None:
    found = asked(moment.picture) if moment.picture else None
    way = way_named(found.fact, moment.way) if found else None
    if not way or not way.picture:
        return None
    noted = [_place(note, way.tasks) for note in moment.notes]
    done = max((place + 1 for place in noted if place is not None), default=0)
    results = [task.result for task in way.tasks[: None if moment.solved else done]]
    lit = noted[-1] if moment.new_notes and not moment.solved else None
    return Drawing(way.picture, results, lit)


def _place(note: str, tasks: tuple[Task, ...]) -> int | None:
    """By their numbers, so that 8 + 2 = 10 also stands for 10 − 8 = 2."""
    numbers = sorted(map(int, re.findall("[0-9]+", note)))
    each = [sorted((task.fact.left, task.fact.right, task.result)) for task in tasks]
    return each.index(numbers) if numbers in each else None
