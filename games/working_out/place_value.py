"""Times and divided by 10 or 100 in a place value chart, for a mission to teach with."""

from collections.abc import Iterator

from games.arithmetic.facts import Fact
from games.arithmetic.messages import gettext_noop, say
from games.working_out.canvas import COLOURS, RULE, Canvas, Extent
from games.working_out.way import Diagram, Look, Portion, Shape, Strategy, Task, WorkedWay

_PLACES = 4
_CELL = 72
_MOVE = say(gettext_noop("Each digit moves to its new place."))


def moving_digits(fact: Fact) -> Iterator[WorkedWay]:
    result = fact.result
    if fact.operation.goes_first and fact.right in (10, 100) and isinstance(result, int):
        moved = Portion(len(str(result)) - len(str(fact.left)), Look.SECOND, (0,))
        picture = Diagram(Shape.PLACES, fact.left, (moved,))
        yield WorkedWay(Strategy.MOVE_DIGITS, (Task(fact, _MOVE),), picture)


def place_chart(canvas: Canvas, picture: Diagram) -> Extent:
    """The number above, and an arrow from each digit to its new place below."""
    digits, moved = str(picture.base), picture.parts[0].amount
    width, colour = _PLACES * _CELL, COLOURS[Look.SECOND]

    def middle(place: int) -> float:
        return width - (place + 0.5) * _CELL

    rules = "".join(f"M{column * _CELL} 2v122" for column in range(1, _PLACES))
    canvas.line(f"{rules}M0 26h{width}", RULE, 1)
    for place in range(_PLACES):
        canvas.label(middle(place), 13, str(10**place), COLOURS[Look.FIRST])
    for place, digit in enumerate(reversed(digits)):
        canvas.label(middle(place), 42, digit)
        if place + moved >= 0:
            start, end = middle(place), middle(place + moved)
            canvas.line(f"M{start} 54C{start} 76 {end} 64 {end} 90m-5 -7l5 7l5 -7", colour, 2)
    shown = str(canvas.results[0]) if canvas.results else "?" * (len(digits) + moved)
    for place, digit in enumerate(reversed(shown)):
        canvas.box(middle(place) - 16, 94, 32, 28, Look.SECOND, 5)
        canvas.label(middle(place), 108, digit)
    return -4, width + 8, 126
