"""Form fields that several features share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.templatetags.arithmetic import sign, spoken


def choice_of(label: Any, choices: dict[int, Any], **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=list(choices.items()), coerce=int, **options)


def operations_choice(label: Any, among: str = "+-*/", **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=lambda: [
            (operation, f"{sign(operation)}\u00a0{spoken(operation)}") for operation in among
        ],
        widget=forms.CheckboxSelectMultiple({"class": "signs"}),
        error_messages={"required": _("Tick at least one operation.")},
        **options,
    )
