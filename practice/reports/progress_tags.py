from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from practice.attempts.rounding import rounded
from practice.checks.measuring import OVERALL, MeasuredLevel
from practice.checks.results import STRAND_TITLES
from practice.reports.growth import Direction, LevelShift
from practice.reports.objectives import Attainment, ObjectiveCell
from practice.reports.trend import BOTTOM, LEFT, RIGHT, TOP

register = template.Library()

# Translators: all strands of the check together
_SCALES = {OVERALL: _("Overall"), **STRAND_TITLES}
_VERDICTS = {
    Direction.ONE_CHECK: _("One check so far"),
    # Translators: a pupil or class did clearly better in the later check
    Direction.GAINED: _("Gained"),
    Direction.UNCLEAR: _("No clear change"),
    # Translators: a pupil or class did clearly worse in the later check
    Direction.FELL: _("Lower"),
}
_ATTAINMENTS = {
    Attainment.WORKED: ("✓", _("Mastered by work")),
    Attainment.CREDITED: ("○", _("Placed or passed")),
    Attainment.STUCK: ("!", _("Stuck")),
    Attainment.PARTLY: ("", _("Some of its missions")),
    Attainment.NOT_YET: ("", _("Not yet")),
}
_CURRICULA = {"common_core": "Common Core", "england": _("England"), "germany": _("Germany")}
# So many standard errors either side hold a level about 19 times in 20.
_LIKELY = 2


@register.filter
def scale_title(scale: str) -> str:
    return str(_SCALES[scale])


@register.filter
def verdict_name(verdict: Direction) -> str:
    return str(_VERDICTS[verdict])


@register.filter
def curriculum_name(curriculum: str) -> str:
    return str(_CURRICULA[curriculum])


@register.filter
def attainment_name(attainment: Attainment) -> str:
    return str(_ATTAINMENTS[attainment][1])


@register.filter
def attainment_symbol(attainment: Attainment) -> str:
    return _ATTAINMENTS[attainment][0] or ("1/2" if attainment is Attainment.PARTLY else "")


@register.filter
def objective_cells(cells: Sequence[ObjectiveCell]) -> str:
    """A class has a thousand of them, which would be slow in a template."""
    names = {attainment: attainment_name(attainment) for attainment in Attainment}

    def shown(cell: ObjectiveCell) -> str:
        partly = cell.attainment is Attainment.PARTLY
        return f"{cell.mastered}/{len(cell.stops)}" if partly else _ATTAINMENTS[cell.attainment][0]

    return format_html_join(
        "",
        '<td class="is-{}" title="{}">{}<span class="unseen"> {}</span></td>',
        ((c.attainment.value, c.objective.code, shown(c), names[c.attainment]) for c in cells),
    )


@register.filter
def points(level: MeasuredLevel) -> int:
    return rounded(level.value)


@register.filter
def give_or_take(level: MeasuredLevel) -> int:
    return max(rounded(_LIKELY * level.error), 1)


@register.filter
def by_chance(move: LevelShift) -> int | None:
    return rounded(move.gain.noise) if move.gain else None


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "0"


@register.filter
def level_bar(level: MeasuredLevel) -> str:
    """A dot on the scale, in the band where the true level is likely to be."""
    low, middle, high = (
        rounded(min(max(level.value + errors * level.error, 0), 100))
        for errors in (-_LIKELY, 0, _LIKELY)
    )
    return format_html(
        '<svg class="level" aria-hidden="true"><rect class="scale" y="6" width="100%" height="2"/>'
        '<rect x="{}%" y="1" width="{}%" height="12" rx="6"/><circle cx="{}%" cy="7" r="4"/></svg>',
        low,
        high - low,
        middle,
    )


@dataclass(frozen=True)
class TimeBar:
    first: date
    value: int
    x: int
    y: int
    width: int

    @property
    def height(self) -> int:
        return BOTTOM - self.y

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


@register.inclusion_tag("practice/reports/_columns.html")
def columns(values: Sequence[int], firsts: Sequence[date]) -> dict[str, object]:
    """A bar for each period, in the frame of the other charts and at twice their width."""
    step, most = min(2 * (RIGHT - LEFT) // len(values), 130), max(*values, 1)
    tall = BOTTOM - 2 * TOP
    bars = [
        TimeBar(first, value, n * step + 3, BOTTOM - tall * value // most, step - 6)
        for n, (first, value) in enumerate(zip(firsts, values, strict=True))
    ]
    return {"bars": bars, "dated_every": 1 + 129 // step}
