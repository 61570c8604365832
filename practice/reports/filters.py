"""The filters above a report, as they stand in its address."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from classrooms.groups import chosen_group
from classrooms.models import Classroom
from practice.attempts.reading import Scope, WorkKind
from practice.attempts.stretches import EARLIEST
from practice.models import Drill

PERIODS = {
    "today": _("Today"),
    "week": _("7 days"),
    "recent": _("6 weeks"),
    "year": _("This school year"),
    "all": _("All time"),
}
WORK = {
    WorkKind.BOTH: _("Drills and games"),
    WorkKind.DRILLS: _("Drills"),
    WorkKind.GAMES: _("Games"),
}
LATEST_YEAR = 2999
DRILLS_OFFERED = 30


class Choice(NamedTuple):
    label: object
    query: str
    chosen: bool


def first_day(period: str, year_began_at: datetime | None) -> date | None:
    today = timezone.localdate()
    firsts: dict[str, date | None] = {
        "today": today,
        "week": today - timedelta(days=6),
        # From a Monday, so that it is read from whole weeks' tallies.
        "recent": today - timedelta(weeks=6, days=today.weekday()),
        "year": year_began_at and timezone.localdate(year_began_at),
        "all": None,
    }
    return firsts[period]


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class Filters(forms.Form):
    period = forms.ChoiceField(choices=list(PERIODS.items()), required=False)
    work = forms.ChoiceField(choices=list(WORK.items()), required=False)
    first = _day(_("From"))
    last = _day(_("To"))
    drill = forms.UUIDField(label=_("Only this drill"), required=False)

    def __init__(
        self, query: QueryDict, classroom: Classroom, *, usual: str = "recent", drills: bool = False
    ) -> None:
        """`usual` is the period when none is chosen. With `drills`, one drill can be chosen."""
        # Only ASCII is ever right here, and anything else might not survive being shown again.
        super().__init__({name: ascii(query.get(name, "")[:40])[1:-1] for name in self.base_fields})
        self.classroom, self.usual, self.offers_drills = classroom, usual, drills
        self.group = chosen_group(query, classroom)
        self.is_valid()

    def clean_drill(self) -> Drill | None:
        if not (self.offers_drills and (uid := self.cleaned_data["drill"])):
            return None
        if drill := self.classroom.drills.filter(uid=uid).only("uid", "title", "classroom").first():
            return drill
        raise forms.ValidationError(_("This class has no such drill."))

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        for name, day in (("first", first), ("last", last)):
            if day and not EARLIEST.year <= day.year <= LATEST_YEAR:
                years = {"first": EARLIEST.year, "last": LATEST_YEAR}
                self.add_error(name, _("The year must be from %(first)d to %(last)d.") % years)
        if first and last and first > last:
            self.add_error("last", _("The last day must not come before the first."))

    @cached_property
    def chosen(self) -> dict[str, Any]:
        """Leaves out what is empty or wrong."""
        return {name: value for name, value in self.cleaned_data.items() if value}

    @property
    def period_key(self) -> str:
        """Empty with dates of the teacher's own."""
        if self.chosen.keys() & {"first", "last"}:
            return ""
        key: str = self.chosen.get("period", "all" if "drill" in self.chosen else self.usual)
        return "all" if key == "year" and not self.classroom.year_began_at else key

    @cached_property
    def scope(self) -> Scope:
        key = self.period_key
        first = first_day(key, self.classroom.year_began_at) if key else self.chosen.get("first")
        work = WorkKind(self.chosen.get("work", WorkKind.BOTH))
        return Scope(first, self.chosen.get("last"), work, self.chosen.get("drill"))

    @property
    def work_label(self) -> object:
        return WORK[self.scope.work]

    def query(self, **changes: object) -> str:
        drill = self.chosen.get("drill")
        values = self.chosen | {
            "drill": drill and drill.uid,
            "group": self.group and self.group.uid,
        }
        values |= changes
        return urlencode({name: str(value) for name, value in values.items() if value})

    def periods(self) -> Iterator[Choice]:
        for key, label in PERIODS.items():
            if key != "year" or self.classroom.year_began_at:
                yield Choice(
                    label, self.query(period=key, first="", last=""), key == self.period_key
                )

    def works(self) -> Iterator[Choice]:
        for work, label in WORK.items():
            chosen = work is self.scope.work and not self.scope.drill
            yield Choice(label, self.query(work=work, drill=""), chosen)

    def drills(self) -> list[Drill]:
        drills = self.classroom.drills.only("uid", "title", "created_at", "classroom")
        return list(drills.order_by("-created_at")[:DRILLS_OFFERED])
