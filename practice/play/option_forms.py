"""The choices before a game, as pupils and teachers make them."""

from typing import Any
from uuid import uuid4

from django import forms
from django.utils.translation import gettext_lazy as _

from games.tables.options import FACES, VARIANTS, Options
from games.templatetags.arithmetic import sign
from practice.play.offers import lesson_offer

VARIANT_NAMES = dict(
    zip(
        VARIANTS,
        (_("Tiles flip over"), _("Only one roll a turn"), _("Fetch the mask and come back")),
        strict=True,
    )
)


class OccasionForm(forms.Form):
    # Tells a double tap from a second game.
    occasion = forms.UUIDField(initial=uuid4, widget=forms.HiddenInput)


class BoardForm(OccasionForm):
    short = forms.BooleanField(label=_("Short board"), required=False)
    variants = forms.MultipleChoiceField(
        label=_("For experts"),
        choices=list(VARIANT_NAMES.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    race = forms.BooleanField(label=_("A 7-times-table race picks who starts"), required=False)


class LimitsForm(forms.Form):
    operations = forms.MultipleChoiceField(
        label=_("Operations"),
        choices=lambda: [(operation, sign(operation)) for operation in Options.operations],
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Codes that these signs cannot make are swapped for ones they can."),
        error_messages={"required": _("Tick at least one operation.")},
    )
    faces = forms.TypedChoiceField(
        label=_("Dice"),
        choices=[(faces, f"1–{faces}") for faces in FACES],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def clean_operations(self) -> str:
        return "".join(op for op in Options.operations if op in self.cleaned_data["operations"])

    def clean(self) -> dict[str, Any] | None:
        game = lesson_offer().game
        if not self.errors and (objection := game.objection(options_in(self.cleaned_data))):
            raise forms.ValidationError(objection)
        return self.cleaned_data


def options_in(data: dict[str, Any]) -> Options:
    return Options(
        short=data.get("short", False),
        variants=tuple(name for name in VARIANTS if name in data.get("variants", ())),
        operations=data["operations"],
        faces=data["faces"],
        race=data.get("race", False),
    )
