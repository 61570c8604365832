from datetime import date
from itertools import islice
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.forms import LineField
from classrooms.models import Classroom, Teacher, year_levels
from practice.assignments.holidays import DAY, WEEK, days_off, monday_of

WEEKS_OFFERED = 26
# Longer or further away than this is a slip of the pen.
LONGEST_WEEKS, FURTHEST = 16, 2 * 366 * DAY


class TermForm(forms.Form):
    year_level = forms.TypedChoiceField(
        label=_("Year level"), coerce=int, choices=lambda: [("", "–"), *year_levels()]
    )
    monday = forms.TypedChoiceField(
        label=_("First week"),
        coerce=date.fromisoformat,
        error_messages={"invalid_choice": _("That week is over or a holiday. Choose another.")},
    )

    def __init__(self, classroom: Classroom, sent: QueryDict | None) -> None:
        super().__init__(sent)
        if classroom.year_level:
            del self.fields["year_level"]
        # From Thursday on, too little of this week is left.
        weeks = days_off(classroom.pk).school_weeks(monday_of(timezone.localdate() + 4 * DAY))
        cast(forms.ChoiceField, self.fields["monday"]).choices = [
            (str(day), date_format(day)) for day in islice(weeks, WEEKS_OFFERED)
        ]


def _day(label: Any, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **options)


class HolidayForm(forms.Form):
    first = _day(_("First day off"))
    last = _day(_("Last day off, if more than one"), required=False)
    name = LineField(label=_("Name (optional)"), required=False)
    whose = forms.ChoiceField(label=_("Who has it"), widget=forms.RadioSelect)

    def __init__(
        self, teacher: Teacher, classroom: Classroom | None, sent: QueryDict | None
    ) -> None:
        super().__init__(sent)
        # None stands for the whole school.
        self.offered: dict[str, tuple[str, list[Classroom | None]]] = {}
        if teacher.is_admin:
            self.offered["school"] = gettext("The whole school"), [None]
        if classroom:
            own = list(teacher.classrooms.filter(archived_at=None))
            if len(own) > 1 and classroom in own:
                self.offered["own"] = gettext("All my classes"), [*own]
            self.offered["class"] = gettext("This class"), [classroom]
        whose = cast(forms.ChoiceField, self.fields["whose"])
        if len(self.offered) == 1:
            whose.widget = forms.HiddenInput()
        whose.choices = [(key, label) for key, (label, _classes) in self.offered.items()]
        whose.initial = next(iter(self.offered))

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        first = values["first"]
        last = values["last"] = values["last"] or first
        if abs(first - timezone.localdate()) > FURTHEST:
            self.add_error("first", gettext("This date is more than two years away."))
        elif last < first:
            self.add_error("last", gettext("This date is before the first day."))
        elif last - first >= LONGEST_WEEKS * WEEK:
            longest = gettext("A holiday can last at most %(weeks)d weeks.")
            self.add_error("last", longest % {"weeks": LONGEST_WEEKS})

    def classes(self) -> list[Classroom | None]:
        return self.offered[self.cleaned_data["whose"]][1]
