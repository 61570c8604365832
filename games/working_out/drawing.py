"""Draws a picture as SVG. It needs no style sheet, and writes no result that it is not given."""

import math
from collections.abc import Callable, Sequence
from html import escape
from itertools import accumulate, pairwise

from games.arithmetic.printer import Notation, show_number
from games.working_out.bars import cut_bars, parts_of
from games.working_out.canvas import COLOURS, INK, RULE, TYPE_SIZE, WASHES, Canvas, Extent
from games.working_out.place_value import place_chart
from games.working_out.way import Diagram, Look, Portion, Shape, unit_of

WIDTH = 330
_LETTER = TYPE_SIZE * 0.62


def draw(
    picture: Diagram,
    alternative: str,
    notation: Notation = Notation.CROSS,
    results: Sequence[int] = (),
) -> str:
    """`results` are those of the steps that are done. The others stand as question marks."""
    canvas = Canvas(notation, results)
    left, width, height = _PAINTERS[picture.shape](canvas, picture)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="picture" role="img" '
        f'aria-label="{escape(alternative)}" viewBox="{left:.0f} 0 {width:.0f} {height:.0f}" '
        f'font-size="{TYPE_SIZE}" font-weight="700" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(canvas.marks)}</svg>'
    )


def _ten_frames(canvas: Canvas, picture: Diagram) -> Extent:
    cell, top = 30, 8
    frames = 2 if any(part.at + part.amount > 10 for part in picture.parts) else 1
    pitch = 5 * cell + 14
    for frame in range(frames):
        x = frame * pitch
        bars = "".join(f"M{x + column * cell} {top}v{2 * cell}" for column in range(1, 5))
        canvas.line(f"{bars}M{x} {top + cell}h{5 * cell}", RULE, 1)
        canvas.line(f"M{x} {top}h{5 * cell}v{2 * cell}h-{5 * cell}z")
    for part in picture.parts:
        centres = [
            (at // 10 * pitch + (at % 5 + 0.5) * cell, top + (at // 5 % 2 + 0.5) * cell)
            for at in range(part.at, part.at + part.amount)
        ]
        with canvas.lit(part.steps):
            canvas.dots(centres, 11, part.look)
            if part.look is Look.AWAY:
                crosses = (f"M{x - 10} {y - 10}l20 20m0 -20l-20 20" for x, y in centres)
                canvas.strike("".join(crosses), part.steps[-1])
    card = len(str(picture.base)) * _LETTER + 40 if picture.base else 0
    if card:
        with canvas.lit([1]):
            canvas.box(-card, top, card - 12, 2 * cell, Look.FIRST, 8)
            canvas.label(-card / 2 - 6, top + cell, str(picture.base))
    return -card - 8, card + frames * pitch + 2, 2 * (cell + top)


def _number_line(canvas: Canvas, picture: Diagram) -> Extent:
    stops = list(accumulate((part.amount for part in picture.parts), initial=picture.base))
    widest = max(len(str(stop)) for stop in stops) * _LETTER
    x_of, y = _spaced(sorted({*stops, 0} if min(stops) < 0 else set(stops)), widest + 14), 62
    if min(stops) < 0:
        # All that lies below zero is under water.
        left, wash = -widest / 2 - 6, WASHES[Look.FIRST]
        canvas.add("rect", x=left, y=y - 8, width=x_of[0] - left, height=38, fill=wash)
        canvas.line(f"M{x_of[0]:.0f} {y - 8}v16", width=3)
        if 0 not in stops:
            canvas.label(x_of[0], y + 19, "0")
    canvas.line(f"M{-widest / 2:.0f} {y}H{max(x_of.values()) + widest / 2:.0f}")
    for low, high in pairwise(x_of):
        # Marks to count: ones, tens or hundreds.
        if (count := (high - low) // unit_of(high - low)) < 10:
            gap = (x_of[high] - x_of[low]) / count
            ticks = (f"M{x_of[low] + tick * gap:.0f} {y - 4}v8" for tick in range(1, count))
            canvas.line("".join(ticks), INK, 1.5)
    canvas.dots([(x_of[picture.base], y)], 5, Look.FIRST)
    canvas.label(x_of[picture.base], y + 19, show_number(picture.base))
    height = y + 34
    for part, (start, end) in zip(picture.parts, pairwise(stops), strict=True):
        # A jump that turns back goes under the line, clear of the one that it undoes.
        under = part.amount * picture.parts[0].amount < 0
        height += 36 * under
        with canvas.lit(part.steps):
            _jump(canvas, part, x_of[start], x_of[end], y + 31 if under else y - 6, under)
        canvas.line(f"M{x_of[end]:.0f} {y - 6}v12")
        canvas.label(
            x_of[end], y + 19, str(end) if part.worth is None else canvas.result(part.worth)
        )
    return -widest / 2 - 10, max(x_of.values()) + widest + 20, height


def _spaced(stops: list[int], room: float) -> dict[int, float]:
    """Longer jumps are longer, but not to scale: a jump of 1 beside one of 200 must show."""
    weights = [math.sqrt(high - low) for low, high in pairwise(stops)]
    spare = max(min(WIDTH - 40, 110 * len(weights) + 60) - room * len(weights), 0)
    gaps = (room + spare * weight / sum(weights) for weight in weights)
    return dict(zip(stops, accumulate(gaps, initial=0.0), strict=True))


def _jump(canvas: Canvas, part: Portion, start: float, end: float, y: float, under: bool) -> None:
    colour = COLOURS[part.look]
    rise = -26 if under else min(62, 22 + abs(end - start) / 3)
    middle = (start + end) / 2
    curve = f"M{start:.0f} {y}Q{middle:.0f} {y - rise:.0f} {end:.0f} {y}"
    canvas.line(curve, colour, 3, dashed=part.look is not Look.FIRST)
    heading = math.atan2(rise, end - middle)
    barbs = (
        f"M{end:.0f} {y}l{-10 * math.cos(heading + turn):.1f} {-10 * math.sin(heading + turn):.1f}"
        for turn in (-0.5, 0.5)
    )
    canvas.line("".join(barbs), colour, 3)
    sign = "+" if part.amount > 0 else "−"
    canvas.label(middle, y - rise / 2 + (12 if under else -12), sign + canvas.amount(part), colour)


def _array(canvas: Canvas, picture: Diagram) -> Extent:
    size, parts = picture.base, picture.parts
    rows = sum(part.amount for part in parts)
    takes_away = parts[-1].look is Look.AWAY
    cell = min(26, 112 / max(rows, 1), (130 if takes_away else 190) / max(size, 1))
    width, top, y = max(size, 1) * cell, 10, 10.0
    for part in parts:
        height, colour = max(part.amount, 1) * cell, COLOURS[part.look]
        middles = [y + (row + 0.5) * cell for row in range(part.amount)]
        centres = [((column + 0.5) * cell, at) for at in middles for column in range(size)]
        with canvas.lit(part.steps):
            canvas.dots(centres, cell * 0.43, part.look)
            if not centres:
                canvas.box(0, y, width, height, Look.AWAY, 7)
            if part.look is Look.AWAY:
                canvas.strike("".join(f"M-2 {at:.1f}h{width + 4:.0f}" for at in middles), 1)
            canvas.line(f"M{width + 4:.0f} {y:.0f}h4v{height:.0f}h-4", colour, 1.5)
            canvas.label(width + 14, y + height / 2, _worth(canvas, part, size), colour, "start")
        y += height + 5
    left = 12.0
    if takes_away:
        with canvas.lit([0, 1]):
            canvas.line(f"M-4 {top}h-4V{y - 5:.0f}h4", INK, 1.5)
            canvas.label(-14, (top + y) / 2 - 13, canvas.product(rows, size), anchor="end")
            canvas.label(-14, (top + y) / 2 + 8, f"= {canvas.result(0)}", anchor="end")
        left += len(canvas.product(rows, size)) * _LETTER + 4
    # Sized for any result, so that the picture does not hint at this one's length.
    longest = 2 * max(len(f"{part.amount}×{size}") for part in parts) + 4
    return -left, left + width + 16 + longest * _LETTER, y + 6


def _worth(canvas: Canvas, part: Portion, size: int) -> str:
    if part.worth is not None:
        return canvas.product(part.amount, size, canvas.result(part.worth))
    return canvas.product(part.amount, size)


def _area(canvas: Canvas, picture: Diagram) -> Extent:
    size, parts = picture.base, picture.parts
    top, height = 28, 58
    widths = [180, 90] if len(parts) > 1 else [270]
    if len({part.amount for part in parts}) < len(parts):
        widths = [135, 135]
    for part, width, x in zip(parts, widths, accumulate(widths, initial=0), strict=False):
        with canvas.lit(part.steps):
            canvas.box(x, top, width - 3, height, part.look, 4)
            canvas.label(x + width / 2, 15, canvas.amount(part), COLOURS[part.look])
            if part.look is Look.AWAY:
                canvas.strike(f"M{x} {top + height}l22 -18m{width - 47} -22l22 -18", 1)
            if len(parts) == 1 and picture.total is None and _blocks(canvas, part.amount, size):
                continue
            if part.worth is not None:
                canvas.label(x + width / 2, top + height / 2, canvas.result(part.worth))
            elif part.amount == 1:
                canvas.label(x + width / 2, top + height / 2, str(size))
    canvas.label(-7, top + height / 2, str(size), anchor="end")
    takes_away = parts[-1].look is Look.AWAY
    if takes_away:
        whole = canvas.product(sum(part.amount for part in parts), size, canvas.result(0))
    elif picture.total is not None:
        whole = _sharing(canvas, picture)
    else:
        whole = canvas.product(sum(part.amount for part in parts), size)
    canvas.brace(0, 267, top + height + 9, -5)
    canvas.label(135, top + height + 22, whole)
    left = len(str(size)) * _LETTER + 14
    return -left, left + 278, top + height + 36


def _blocks(canvas: Canvas, count: int, size: int) -> bool:
    """Rules 40 × 30 into 4 × 3 blocks."""
    columns, rows = (number // unit_of(number) for number in (count, size))
    if min(columns, rows) == 1 or max(columns, rows) > 9:
        return False
    bars = [f"M{267 * column / columns:.0f} 28v58" for column in range(1, columns)]
    bars += [f"M0 {28 + 58 * row / rows:.0f}h267" for row in range(1, rows)]
    canvas.line("".join(bars), COLOURS[Look.FIRST], 1)
    return True


def _groups(canvas: Canvas, picture: Diagram) -> Extent:
    size, parts = picture.base, picture.parts
    count = sum(part.amount for part in parts)
    left_over = max((picture.total or 0) - count * size, 0)
    across = 1 if size == 1 or (size <= 5 and count > 8) else 2 if size < 9 or count > 8 else 3
    down = -(-size // across)
    cell = min(18, 62 / down, ((WIDTH - 16) / max(count + bool(left_over), 1) - 8) / across)
    pitch, top, height = across * cell + 8, 32, down * cell + 6

    def centres(group: int, dots: int) -> list[tuple[float, float]]:
        x, y = group * pitch + 2 + cell / 2, top + 3 + cell / 2
        return [(x + dot % across * cell, y + dot // across * cell) for dot in range(dots)]

    first = 0
    for part in parts:
        with canvas.lit(part.steps):
            for group in range(first, first + part.amount):
                x = group * pitch
                canvas.box(x, top, pitch - 4, height, part.look, 7)
                canvas.dots(centres(group, size), cell * 0.4, part.look)
                if part.look is Look.AWAY:
                    canvas.strike(f"M{x:.0f} {top + height:.0f}l{pitch - 4:.0f} -{height:.0f}", 1)
        first += part.amount
    if not count:
        canvas.box(0, top, pitch - 4, height, Look.AWAY, 7)
    canvas.dots(centres(count, left_over), cell * 0.4, Look.SECOND)
    width = max(count + bool(left_over), 1) * pitch - 4
    split, below = parts[0].amount * pitch, round(top + height + 8)
    takes_away = parts[-1].look is Look.AWAY
    shared = split - 4 if takes_away else width
    canvas.brace(0, shared, top - 8, 4)
    canvas.label(shared / 2, 12, str(picture.total) if left_over else _sharing(canvas, picture))
    if len(parts) > 1:
        started = count if takes_away else parts[0].amount
        end = width if takes_away else split - 4
        made = canvas.product(started, size, canvas.result(0)) if started > 1 else str(size)
        canvas.brace(0, end, below, -4, COLOURS[Look.FIRST])
        # Kept clear of the other label when the groups are narrow.
        middle = end / 2 if takes_away or started == 1 else min(end / 2, end - 48)
        canvas.label(middle, below + 13, made, COLOURS[Look.FIRST])
        with canvas.lit(parts[1].steps):
            y, ends, line = (top - 8, 4, 12) if takes_away else (below, -4, below + 13)
            colour = COLOURS[Look.SECOND]
            canvas.brace(split, width, y, ends, colour)
            canvas.label((split + width) / 2, line, canvas.result(parts[1].worth or 0), colour)
    room = max(width + 20, 220)
    return (width - room) / 2, room, below + (26 if len(parts) > 1 else 2)


def _sharing(canvas: Canvas, picture: Diagram) -> str:
    """28 ÷ 4 as "? × 4 = 28"."""
    last = max(step for part in picture.parts for step in part.steps)
    return canvas.product(canvas.result(last), picture.base, picture.total)


_PAINTERS: dict[Shape, Callable[[Canvas, Diagram], Extent]] = {
    Shape.TEN_FRAMES: _ten_frames,
    Shape.NUMBER_LINE: _number_line,
    Shape.ARRAY: _array,
    Shape.AREA: _area,
    Shape.GROUPS: _groups,
    Shape.CUT_BARS: cut_bars,
    Shape.PARTS_OF: parts_of,
    Shape.PLACES: place_chart,
}
