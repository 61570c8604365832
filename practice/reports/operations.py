"""Which operations each pupil uses, beside how often the roll invited them."""

from collections.abc import Sequence
from dataclasses import dataclass

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from practice.attempts.counting import Counts, Share, total
from practice.attempts.reading import EVERYTHING, Scope, counts_of
from practice.reports.findings import avoids

# Leaves room for the number at its end.
LONGEST_BAR = 82


@dataclass(frozen=True)
class Use:
    """Counts of rolls, for one operation."""

    operation: Operation
    used: int
    invited: int
    # Without a slip, of the rolls in which the pupil worked out its result.
    right: Share
    # Cracked with no hint or slip, of the finished rolls that used it or were given up for it.
    alone: Share
    # Used, of the rolls that invited it.
    chances: Share
    avoided: bool


@dataclass(frozen=True)
class Row:
    pupil: Pupil | None
    rolls: int
    # Of the rolls that could be cracked.
    cracked: Share
    hinted: Share
    uses: list[Use]

    @property
    def chart(self) -> list[tuple[Use, list[tuple[str, int, int]]]]:
        """For each operation its bars: name, count, and length in percent of the chart's width."""
        longest = max(1, *(max(use.used, use.invited) for use in self.uses))
        chart = []
        for use in self.uses:
            counts = {"invited": use.invited, "used": use.used, "right": use.right.part}
            bars = [(name, n, round(LONGEST_BAR * n / longest)) for name, n in counts.items()]
            chart.append((use, bars))
        return chart


@dataclass(frozen=True)
class Report:
    rows: list[Row]
    total: Row


def row_of(pupil: Pupil | None, counts: Counts) -> Row:
    uses = [
        Use(
            operation=sign,
            used=counts.rolls["used" + sign],
            invited=counts.rolls["invited" + sign],
            right=counts.share("slipped" + sign, "worked" + sign).rest,
            alone=counts.share("alone" + sign, "met" + sign),
            chances=counts.share("taken" + sign, "invited" + sign),
            avoided=pupil is not None and avoids(counts, sign),
        )
        for sign in Operation
    ]
    cracked, hinted = counts.share("cracked", "solvable"), counts.share("hinted", "rolls")
    return Row(pupil, counts.rolls["rolls"], cracked, hinted, uses)


def operation_report(pupils: Sequence[Pupil], scope: Scope = EVERYTHING) -> Report:
    counts = counts_of(pupils, scope, facts=False)
    rows = [row_of(pupil, own) for pupil, own in counts.items()]
    return Report(rows, row_of(None, total(counts.values())))
