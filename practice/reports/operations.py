"""Which operations each pupil uses, beside what the rolls invited, and how each kind went."""

from collections.abc import Sequence
from dataclasses import dataclass

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from practice.attempts.counting import Counts, Share, total
from practice.attempts.reading import EVERYTHING, Scope, counts_of
from practice.exercises.catalogue import KINDS
from practice.reports.findings import UsualSlip, avoids, usual_slip

# Leaves room for the number at its end.
LONGEST_BAR = 82


@dataclass(frozen=True)
class Use:
    """Counts of rolls, for one operation."""

    operation: Operation
    used: int
    invited: int
    # Without a slip, of the questions in which the pupil worked out its result.
    right: Share
    # Right with no help, of the questions with a result that was not on the screen, or wrong.
    recalled: Share
    # Cracked with no hint or slip, of the finished rolls that used it or were given up for it.
    alone: Share
    # Used, of the rolls that invited it.
    chances: Share
    avoided: bool


@dataclass(frozen=True)
class Row:
    pupil: Pupil | None
    # Of every kind, and those of them that are rolls to search.
    questions: int
    rolls: int
    unaided: Share
    uses: list[Use]
    # For each kind of question: flawless, of those that were answered.
    kinds: dict[str, Share]
    usual_slip: UsualSlip | None

    @property
    def chart(self) -> list[tuple[Use, list[tuple[str, int, int]]]]:
        """For each operation its bars: name, count, and length in percent of the chart's width."""
        longest = max(1, *(use.invited for use in self.uses))
        chart = []
        for use in self.uses:
            counts = {"invited": use.invited, "used": use.chances.part}
            bars = [(name, n, round(LONGEST_BAR * n / longest)) for name, n in counts.items()]
            chart.append((use, bars))
        return chart


@dataclass(frozen=True)
class Report:
    rows: list[Row]
    total: Row

    @property
    def kinds(self) -> list[str]:
        """Those that anyone was asked."""
        return [kind for kind, share in self.total.kinds.items() if share.whole]


def row_of(pupil: Pupil | None, counts: Counts) -> Row:
    uses = [
        Use(
            operation=sign,
            used=counts.rolls["used" + sign],
            invited=counts.rolls["invited" + sign],
            right=counts.share("slipped" + sign, "worked" + sign).rest
            + counts.share("asked_slipped" + sign, "asked" + sign).rest,
            recalled=counts.share("lapsed" + sign, "tested" + sign).rest,
            alone=counts.share("alone" + sign, "met" + sign),
            chances=counts.share("taken" + sign, "invited" + sign),
            avoided=pupil is not None and avoids(counts, sign),
        )
        for sign in Operation
    ]
    return Row(
        pupil=pupil,
        questions=counts.rolls["questions"],
        rolls=counts.rolls["rolls"],
        unaided=counts.unaided,
        uses=uses,
        kinds={kind: counts.share("flawless:" + kind, "kind:" + kind) for kind in KINDS},
        usual_slip=usual_slip(counts) if pupil else None,
    )


def operation_report(pupils: Sequence[Pupil], scope: Scope = EVERYTHING) -> Report:
    counts = counts_of(pupils, scope, facts=False)
    rows = [row_of(pupil, own) for pupil, own in counts.items()]
    return Report(rows, row_of(None, total(counts.values())))
