"""A form that was left open must not undo what someone changed in the meantime."""

import json
from typing import Any

from django import forms
from django.core import signing
from django.core.serializers.json import DjangoJSONEncoder
from django.utils.translation import gettext as _


class EditForm(forms.Form):
    """Carries the values that its page showed. Save `changes` or `merged`, not `cleaned_data`."""

    def __init__(self, *given: Any, **options: Any) -> None:
        super().__init__(*given, **options)
        self.fields["shown"] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=lambda: signing.dumps(self._stored())
        )
        self.order_fields(["shown"])

    def _stored(self) -> Any:
        fields = (one for one in self if one.name != "shown")
        values = {one.name: one.field.prepare_value(one.initial) for one in fields}
        return json.loads(json.dumps(values, cls=DjangoJSONEncoder))

    def clean_shown(self) -> Any:
        """A page of an earlier release sends none."""
        if not self.cleaned_data["shown"]:
            return self._stored()
        try:
            return signing.loads(self.cleaned_data["shown"])
        except signing.BadSignature:
            raise forms.ValidationError(_("This page is out of date. Load it again.")) from None

    def as_shown(self, name: str) -> Any:
        return self.cleaned_data.get("shown", {}).get(name)

    @property
    def changes(self) -> dict[str, Any]:
        shown = self.cleaned_data["shown"]
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if name in shown and self.fields[name].has_changed(shown[name], self[name].data)
        }

    @property
    def merged(self) -> dict[str, Any]:
        """Every field: the changes, and for the rest what is stored now."""
        stored = {name: self[name].initial for name in self.fields if name != "shown"}
        return stored | self.changes
