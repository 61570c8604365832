"""For whom and when: the same for every kind of work."""

from collections.abc import Sequence
from datetime import date
from typing import Any, cast
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.edit_form import EditForm
from classrooms.enrolment import pupils_of
from classrooms.forms import LineField
from classrooms.groups import groups_of
from classrooms.models import Classroom
from classrooms.templatetags.names import as_is
from practice.assignments.recipients import Audience, audience_of
from practice.assignments.setting import Dates, dates_of
from practice.models.assignments import Assignment

DATES = ("opens_on", "due_on", "closes_on")
MOST_WEEKS = 40
# Further ahead than this is a slip of the pen.
MOST_YEARS = 100


def _day(label: Any, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget, **options)


def _ticks(label: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, required=False, widget=forms.CheckboxSelectMultiple
    )


def _offer(field: forms.Field, named: dict[str, Any]) -> None:
    cast(forms.ChoiceField, field).choices = [
        (uid, as_is(each.name)) for uid, each in named.items()
    ]


class DatesForm(forms.Form):
    title = LineField(label=_("Title that pupils see"))
    opens_on = _day(_("Opens on"))
    due_on = _day(_("Due date (optional)"))
    closes_on = _day(_("Last day to start (optional)"))

    def __init__(self, *args: Any, titled: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not titled:
            del self.fields["title"]

    def clean(self) -> None:
        if self.errors:
            return
        today, days = timezone.localdate(), vars(self.dates())
        for name, day in days.items():
            if day and day.year > today.year + MOST_YEARS:
                self.add_error(name, gettext("This date is too far ahead."))
            elif day and day < today and not self.may_be_past(name, day):
                self.add_error(name, gettext("This date is in the past."))
        opens_on, due_on, closes_on = days.values()
        for name in ("due_on", "closes_on"):
            if opens_on and opens_on > max(days[name] or date.max, today):
                self.add_error(name, gettext("This date is before the work opens."))
        if due_on and closes_on and closes_on < due_on:
            self.add_error("closes_on", gettext("This date is before the work is due."))

    def may_be_past(self, name: str, day: date) -> bool:
        """The page may have been open since yesterday."""
        return name == "opens_on"

    def dates(self) -> Dates:
        return Dates(*(self.cleaned_data[name] for name in DATES))


class ChangeDatesForm(EditForm, DatesForm):
    def __init__(self, assignment: Assignment, sent: QueryDict | None, *, begun: bool) -> None:
        initial = vars(dates_of(assignment)) | {"title": assignment.title}
        super().__init__(sent, initial=initial, titled=assignment.kind == Assignment.Kind.DRILL)
        # Putting it off would hide its grades. The released form had neither of these dates.
        self.fields["opens_on"].disabled = begun or bool(sent and "opens_on" not in sent)
        self.fields["closes_on"].disabled = bool(sent and "closes_on" not in sent)
        self.assignment = assignment

    def may_be_past(self, name: str, day: date) -> bool:
        return name != "opens_on" or day == self.assignment.opens_on

    def dates(self) -> Dates:
        return Dates(*(self.merged[name] for name in DATES))


class RecipientsForm(forms.Form):
    who = forms.ChoiceField(
        label=_("Who does it"), initial="class", required=False, widget=forms.RadioSelect
    )
    groups = _ticks(_("Groups"))
    chosen = _ticks(_("Chosen pupils"))

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.pupils = {str(pupil.uid): pupil for pupil in pupils_of(classroom)}
        self.class_groups = {str(group.uid): group for group in groups_of(classroom)}
        _offer(self.fields["chosen"], self.pupils)
        _offer(self.fields["groups"], self.class_groups)
        cast(forms.ChoiceField, self.fields["who"]).choices = [
            ("class", _("The whole class")),
            *([("groups", _("Groups"))] if self.class_groups else []),
            ("chosen", _("Chosen pupils")),
        ]

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("who") == "chosen" and not values.get("chosen"):
            self.add_error("chosen", gettext("Tick at least one pupil, or choose the whole class."))
        if values.get("who") == "groups" and not values.get("groups"):
            self.add_error("groups", gettext("Tick at least one group, or choose the whole class."))

    def audience(self) -> Audience:
        values = self.cleaned_data
        if values["who"] == "groups":
            return Audience(groups=[self.class_groups[uid] for uid in set(values["groups"])])
        chosen = set(values["chosen"]) if values["who"] == "chosen" else ()
        return Audience(pupils=[self.pupils[uid] for uid in chosen])


class ChangeRecipientsForm(EditForm, RecipientsForm):
    def __init__(self, assignment: Assignment, sent: QueryDict | None) -> None:
        now = audience_of(assignment)
        ticked = {
            "who": "class" if assignment.for_everyone else "groups" if now.groups else "chosen",
            "groups": [str(group.uid) for group in now.groups],
            "chosen": [str(pupil.uid) for pupil in now.pupils],
        }
        super().__init__(assignment.classroom, sent, initial=ticked)

    def clean(self) -> None:
        """Only the ticks that were changed on this page count, on top of what is stored now."""
        super().clean()
        if self.errors:
            return
        values = self.cleaned_data
        values["who"] = self.merged["who"]
        for name in ("groups", "chosen"):
            shown, sent = set(self.as_shown(name)), set(values[name])
            values[name] = (set(self.initial[name]) | (sent - shown)) - (shown - sent)
        super().clean()


class SpreadForm(forms.Form):
    """To later weeks, and to other classes."""

    uid = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)
    weeks = forms.IntegerField(
        label=_("Repeat for this many more weeks"),
        min_value=0,
        max_value=MOST_WEEKS,
        required=False,
    )
    copy_to = _ticks(_("Copy to other classes"))

    def __init__(self, others: Sequence[Classroom], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.others = {str(classroom.uid): classroom for classroom in others}
        _offer(self.fields["copy_to"], self.others)

    def classes(self) -> list[Classroom]:
        return [each for uid, each in self.others.items() if uid in self.cleaned_data["copy_to"]]
