"""Form fields that several features share."""

from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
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


def day_in(query: QueryDict, name: str) -> date | None:
    """A date in a link, unless it is none that a school could mean."""
    try:
        day = date.fromisoformat(query.get(name, ""))
    except ValueError:
        return None
    return day if 1970 < day.year < 3000 else None
