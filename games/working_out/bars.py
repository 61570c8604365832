"""Draws fractions as bars that are cut into equal parts."""

from games.working_out.canvas import COLOURS, INK, PAPER, Canvas, Extent
from games.working_out.way import Diagram, Look

_WIDTH = 300


def cut_bars(canvas: Canvas, picture: Diagram) -> Extent:
    """`total` wholes of `base` parts each, with one part of each dark, or all of them light."""
    count, parts, taken = picture.total or 0, picture.base, picture.parts[0].amount
    across = count if count <= 3 else -(-count // 2) if count <= 8 else 4
    pitch, top = min(_WIDTH / across, 220), 28
    cell = (pitch - 12) / parts
    for bar in range(count):
        x, y = bar % across * pitch, top + bar // across * 34
        for part in range(parts):
            dark = part < taken < parts
            fill = COLOURS[Look.FIRST] if dark else PAPER
            outline = {"stroke": INK, "stroke_width": "1.5", "fill": fill}
            canvas.add("rect", "", x=x + part * cell, y=y, width=cell, height=26, **outline)
    canvas.brace(0, pitch - 12, top - 8, 4)
    canvas.label((pitch - 12) / 2, 9, "1")
    bottom = top + -(-count // across) * 34
    # For 1 ÷ 4 the size of one part would be the result.
    if count > 1:
        canvas.brace(0, cell, bottom, -4, COLOURS[Look.FIRST])
        canvas.label(cell / 2, bottom + 13, f"1/{parts}", COLOURS[Look.FIRST])
    return -16, across * pitch + 20, bottom + 25


def parts_of(canvas: Canvas, picture: Diagram) -> Extent:
    """`total` is cut into `base` parts. Under it lie as many of them as are taken."""
    parts, taken = picture.base, picture.parts[0]
    cell = _WIDTH / max(parts, taken.amount)
    canvas.brace(0, parts * cell - 2, 23, 4)
    canvas.label(parts * cell / 2, 11, str(picture.total))
    with canvas.lit([0, 1]):
        for part in range(parts):
            canvas.box(part * cell, 30, cell - 2, 28, Look.FIRST, 3)
            canvas.label((part + 0.5) * cell - 1, 44, canvas.result(0))
    with canvas.lit(taken.steps):
        for part in range(taken.amount):
            canvas.box(part * cell, 63, cell - 2, 28, taken.look, 3)
            canvas.label((part + 0.5) * cell - 1, 77, canvas.result(0))
        colour, end = COLOURS[taken.look], taken.amount * cell - 2
        canvas.brace(0, end, 98, -4, colour)
        canvas.label(end / 2, 111, canvas.result(taken.worth or 0), colour)
    return -8, _WIDTH + 14, 123
