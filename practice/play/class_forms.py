from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.edit_form import EditForm
from classrooms.models import Classroom, Pupil
from games.models.tables import FEWEST_SEATS, MOST_SEATS
from practice.models.play import GameRules
from practice.play.option_forms import BoardForm, LimitsForm
from practice.play.play_now import pupils_playing, tablets_in


def limits_of(rules: GameRules) -> dict[str, Any]:
    return {"operations": list(rules.operations), "faces": rules.faces}


class PlayNowForm(BoardForm, LimitsForm):
    """It names who sits out, so a pupil who signs in while the page is open plays too."""

    size = forms.TypedChoiceField(
        label=_("Pupils at a table"),
        choices=[(size, str(size)) for size in range(FEWEST_SEATS, MOST_SEATS + 1)],
        coerce=int,
        initial=FEWEST_SEATS,
        widget=forms.RadioSelect,
    )
    mix = forms.ChoiceField(
        label=_("Who plays together"),
        choices=[("random", _("At random")), ("results", _("Similar recent results"))],
        initial="random",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, *, classroom: Classroom, rules: GameRules) -> None:
        super().__init__(data, initial=limits_of(rules))
        self.tablets = tablets_in(classroom)
        self.busy = pupils_playing(classroom)
        sent = data or QueryDict()
        ticked = sent.getlist("again")
        self.unticked = set(sent.getlist("listed")) - {*sent.getlist("playing"), *ticked}
        self.again = [p for tablet in self.tablets for p in tablet if str(p.uid) in ticked]

    @property
    def playing(self) -> list[list[Pupil]]:
        tablets = [
            [p for p in tablet if str(p.uid) not in self.unticked] for tablet in self.tablets
        ]
        return [tablet for tablet in tablets if tablet]

    def clean(self) -> dict[str, Any] | None:
        here = {pupil.pk for tablet in self.tablets for pupil in tablet}
        if not (self.playing or (here and here <= self.busy)):
            raise forms.ValidationError(gettext("Nobody is signed in and ticked."))
        return super().clean()


class RulesForm(EditForm, LimitsForm):
    invitations = forms.BooleanField(
        label=_("Pupils may invite classmates on other devices"), required=False
    )

    def __init__(self, data: QueryDict | None, *, rules: GameRules) -> None:
        initial = limits_of(rules) | {"invitations": rules.invitations}
        super().__init__(data, initial=initial, prefix="rules")

    @property
    def changes(self) -> dict[str, Any]:
        """The signs and the dice were checked as a pair, so they are saved as one."""
        changes, pair = super().changes, LimitsForm.base_fields
        if changes.keys() & pair:
            changes |= {name: self.cleaned_data[name] for name in pair}
        return changes


class SetGameForm(BoardForm, LimitsForm):
    race = None  # type: ignore[assignment]
