from collections.abc import Sequence
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.enrolment import in_order
from classrooms.models import Pupil
from classrooms.templatetags.names import as_is
from games.models.tables import FEWEST_SEATS, MOST_SEATS
from games.tables.options import Options
from practice.models.assignments import Level
from practice.models.play import GameRules
from practice.play.offers import Offer
from practice.play.opening import costs_tickets
from practice.play.option_forms import OccasionForm


def _how_many() -> forms.TypedChoiceField:
    choices = [(count, str(count)) for count in range(MOST_SEATS)]
    return forms.TypedChoiceField(
        choices=choices, coerce=int, required=False, empty_value=None, widget=forms.RadioSelect
    )


class LobbyForm(OccasionForm):
    """Who plays with the pupil. A game that the teacher set has its options fixed."""

    friends = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("Someone you picked is not here any more.")},
    )
    guests = _how_many()
    computers = _how_many()
    level = forms.ChoiceField(required=False, widget=forms.RadioSelect)

    def __init__(
        self,
        data: QueryDict | None,
        *,
        pupil: Pupil,
        at_tablet: Sequence[Pupil],
        offer: Offer,
        set_game: Level | None = None,
    ) -> None:
        self.offer, self.set_game = offer, set_game
        self.rules = GameRules.of(pupil.classroom)
        self.paying = costs_tickets(offer.name, pupil)
        self.partners = [other for other in at_tablet if other != pupil]
        self.classmates: list[Pupil] = []
        if self.rules.invitations:
            present = pupil.classroom.pupils.filter(sign_in__expires_at__gt=timezone.now())
            self.classmates = in_order(other for other in present if other not in at_tablet)
        self.levels = offer.game.levels
        initial = {
            "friends": [str(other.uid) for other in self.partners],
            "guests": 0,
            "computers": 0 if self.partners else 1,
            "level": next(iter(self.levels)),
        }
        super().__init__(data, initial=initial)
        self.fields.update(offer.options_form().fields)
        friends = [(str(other.uid), as_is(other.name)) for other in self.partners + self.classmates]
        for name, choices in (("friends", friends), ("level", list(self.levels.items()))):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            data.update(guests=data["guests"] or 0, computers=data["computers"] or 0)
            players = 1 + len(set(data["friends"])) + data["guests"] + data["computers"]
            if players < FEWEST_SEATS:
                raise forms.ValidationError(gettext("Pick someone to play with."))
            if players > MOST_SEATS:
                raise forms.ValidationError(gettext("Four can play at most. Pick fewer."))
        return data

    def friend_groups(self) -> list[tuple[str, list[BoundWidget]]]:
        boxes, partners = list(self["friends"]), len(self.partners)
        groups = [
            (gettext("At this tablet"), boxes[:partners]),
            (gettext("Invite someone"), boxes[partners:]),
        ]
        return [(legend, friends) for legend, friends in groups if friends]

    def wishes(self) -> dict[str, Any]:
        """The arguments for `open_table`."""
        data = self.cleaned_data
        return {
            "occasion": data["occasion"],
            "game": self.offer.name,
            "options": self._options(),
            "partners": [other for other in self.partners if str(other.uid) in data["friends"]],
            "invited": [other for other in self.classmates if str(other.uid) in data["friends"]],
            "guests": data["guests"],
            "computers": [data["level"] or self.initial["level"]] * data["computers"],
        }

    def _options(self) -> Options:
        if self.set_game:
            return self.set_game.options
        return self.offer.options(self.cleaned_data, self.rules)
