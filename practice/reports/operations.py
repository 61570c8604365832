"""Which operations each pupil uses, beside how often the roll invited them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db.models import Count, QuerySet

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from practice.models import Attempt

# A share of fewer rolls than this is not shown.
ENOUGH = 5


@dataclass(frozen=True)
class Share:
    part: int
    whole: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.part / self.whole) if self.whole >= ENOUGH else None


@dataclass
class Use:
    """Counts of rolls, for one operation."""

    operation: Operation
    used: int = 0
    slipped: int = 0
    invited: int = 0
    taken: int = 0

    @property
    def right(self) -> Share:
        return Share(self.used - self.slipped, self.used)

    @property
    def chances(self) -> Share:
        return Share(self.taken, self.invited)

    @property
    def avoided(self) -> bool:
        return self.invited >= ENOUGH and 3 * self.taken < self.invited


@dataclass
class Row:
    pupil: Pupil | None
    rolls: int = 0
    uses: list[Use] = field(default_factory=lambda: [Use(operation) for operation in Operation])

    def add(self, count: int, opens_roll: bool, invited: str, used: str, slipped: str) -> None:
        self.rolls += count * opens_roll
        for use in self.uses:
            use.used += count * (use.operation in used)
            use.slipped += count * (use.operation in slipped)
            use.invited += count * (use.operation in invited and opens_roll)
            use.taken += count * (use.operation in invited and use.operation in used)


@dataclass(frozen=True)
class Bar:
    name: str
    count: int
    width: int


@dataclass(frozen=True)
class Report:
    rows: list[Row]
    total: Row

    @property
    def chart(self) -> Iterable[tuple[Operation, list[Bar]]]:
        longest = max(1, *(max(use.used, use.invited) for use in self.total.uses))
        for use in self.total.uses:
            counts = {"invited": use.invited, "used": use.used, "right": use.right.part}
            yield use.operation, [Bar(k, n, round(100 * n / longest)) for k, n in counts.items()]


def operation_report(pupils: Sequence[Pupil], attempts: QuerySet[Attempt] | None = None) -> Report:
    rows = {pupil.pk: Row(pupil) for pupil in pupils}
    total = Row(None)
    groups = (
        (Attempt.objects.all() if attempts is None else attempts)
        .filter(pupil__in=rows)
        .order_by()
        .values_list("pupil", "opens_roll", "invited", "newly_used", "newly_slipped")
        .annotate(count=Count("id"))
    )
    for pupil, opens_roll, invited, used, slipped, count in groups:
        for row in (rows[pupil], total):
            row.add(count, opens_roll, invited, used, slipped)
    return Report(list(rows.values()), total)
