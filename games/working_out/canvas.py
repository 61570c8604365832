"""The pieces that every picture is drawn from. Only numbers and signs reach the markup."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from games.arithmetic.calculation import Operation
from games.arithmetic.printer import Notation, show_number, symbol
from games.working_out.way import Look, Portion

PAPER, INK, RULE = "#fff8e7", "#141b44", "#8a8fae"
COLOURS = {Look.FIRST: "#2449b0", Look.SECOND: "#b8480a", Look.AWAY: "#b8480a"}
WASHES = {Look.FIRST: "#d3dfff", Look.SECOND: "#ffd9a8", Look.AWAY: PAPER}
TYPE_SIZE = 17
UNKNOWN = "?"

# The left edge, width and height of what was drawn.
Extent = tuple[float, float, float]


@dataclass
class Canvas:
    notation: Notation
    results: Sequence[int]  # of the steps that are done
    marks: list[str] = field(default_factory=list)

    def add(self, tag: str, content: str = "", **attributes: float | str) -> None:
        self.marks.append(f"<{tag}{_spelt(attributes)}>{content}</{tag}>")

    @contextmanager
    def group(self, **attributes: str) -> Iterator[None]:
        self.marks.append(f"<g{_spelt(attributes)}>")
        yield
        self.marks.append("</g>")

    @contextmanager
    def lit(self, steps: Sequence[int]) -> Iterator[None]:
        """The page dims what is drawn here during all other steps."""
        with self.group(data_lit=" ".join(map(str, steps))):
            yield

    def result(self, step: int) -> str:
        shown = show_number(self.results[step]) if step < len(self.results) else UNKNOWN
        return f'<tspan data-result="{step}">{shown}</tspan>'

    def amount(self, part: Portion) -> str:
        hidden = part.hidden_until
        return str(abs(part.amount)) if hidden is None else self.result(hidden)

    def product(self, count: int | str, size: int, result: int | str | None = None) -> str:
        product = f"{count} {symbol(Operation.MULTIPLY, self.notation)} {size}"
        return product if result is None else f"{product} = {result}"

    def label(
        self, x: float, y: float, text: str, colour: str = INK, anchor: str = "middle"
    ) -> None:
        """`y` is the middle of the line."""
        self.add("text", text, x=x, y=y + TYPE_SIZE * 0.35, fill=colour, text_anchor=anchor)

    def line(self, path: str, colour: str = INK, width: float = 2, dashed: bool = False) -> None:
        dashes = "5 4" if dashed else "none"
        self.add(
            "path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes
        )

    def box(self, x: float, y: float, width: float, height: float, look: Look, rx: int) -> None:
        self.add(
            "rect",
            x=x,
            y=y,
            width=width,
            height=height,
            rx=rx,
            fill=WASHES[look],
            stroke=COLOURS[look],
            stroke_width=1.5,
            stroke_dasharray="none" if look is Look.FIRST else "5 3",
        )

    def dots(self, centres: Sequence[tuple[float, float]], radius: float, look: Look) -> None:
        """The first part is solid and the others are rings, so colour is never the only cue."""
        ring = radius * 0.42
        fill = COLOURS[look] if look is Look.FIRST else PAPER
        with self.group(fill=fill, stroke=COLOURS[look], stroke_width=f"{ring:.1f}"):
            for x, y in centres:
                self.add("circle", cx=x, cy=y, r=radius - ring / 2)

    def strike(self, path: str, step: int) -> None:
        """Crosses out what is taken away. The page shows it from that step on."""
        with self.group(data_from=str(step)):
            self.line(path, INK, 2)

    def brace(self, start: float, end: float, y: float, ends: float, colour: str = INK) -> None:
        self.line(f"M{start:.0f} {y + ends}V{y}H{end:.0f}V{y + ends}", colour, 1.5)


def _spelt(attributes: dict[str, float | str] | dict[str, str]) -> str:
    values = (f"{round(v, 1):g}" if isinstance(v, float) else v for v in attributes.values())
    pairs = zip(attributes, values, strict=True)
    return "".join(f' {name.replace("_", "-")}="{value}"' for name, value in pairs)
