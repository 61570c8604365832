from typing import Any
from uuid import uuid4

from django import forms
from django.utils.translation import gettext_lazy as _

from classrooms.edit_form import EditForm
from classrooms.enrolment import pupils_of
from classrooms.groups import groups_of
from classrooms.models import Classroom, Group, Pupil
from practice.models.rewards import TicketRules


class RulesForm(EditForm):
    mode = forms.ChoiceField(
        label=_("Würfelhelden"),
        choices=TicketRules.Mode.choices,
        widget=forms.RadioSelect,
        help_text=_("Pupils keep their tickets and go on earning, whatever you choose."),
    )
    stamps_a_ticket = forms.IntegerField(
        label=_("Stamps for one ticket"),
        min_value=1,
        max_value=50,
        help_text=_("A drill of 10 puzzles earns about 12 stamps."),
    )
    tickets_a_day = forms.IntegerField(
        label=_("Daily limit: tickets a pupil can earn"), min_value=1, max_value=20
    )
    games_a_day = forms.IntegerField(
        label=_("Daily limit: games a pupil can start"),
        min_value=1,
        max_value=20,
        required=False,
        help_text=_("Leave it empty for no limit."),
    )


class GrantForm(forms.Form):
    pupil = forms.ChoiceField(label=_("For"), required=False)
    count = forms.IntegerField(label=_("Tickets"), min_value=1, max_value=10, initial=1)
    # Sending the same form twice grants once.
    occasion = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def __init__(self, classroom: Classroom, data: Any = None) -> None:
        super().__init__(data)
        groups, pupils = groups_of(classroom, with_pupils=False), pupils_of(classroom)
        everyone: list[Group | Pupil] = [*groups, *pupils]
        self.named = {str(one.uid): one for one in everyone}
        field: Any = self.fields["pupil"]
        field.choices = [
            ("", _("The whole class")),
            *(
                (title, [(one.uid, one.name) for one in some])
                for title, some in ((_("Groups"), groups), (_("Pupils"), pupils))
                if some
            ),
        ]

    def clean_pupil(self) -> Group | Pupil | None:
        return self.named.get(self.cleaned_data["pupil"])
