from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from classrooms.models import NAME_LENGTH, Classroom, Teacher
from classrooms.pasted_names import Name, read_names
from classrooms.text import folded, tidy


class LineField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=NAME_LENGTH, **options)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


def password_field(autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(strip=False, max_length=200, widget=widget, **options)


class TeacherSignInForm(forms.Form):
    name = LineField(
        label=_("Name"), widget=forms.TextInput({"autocomplete": "username", "autofocus": True})
    )
    password = password_field("current-password", label=_("Password"))


class AccountForm(forms.Form):
    name = LineField(
        label=_("Your name"),
        help_text=_("You will sign in with it."),
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = password_field(
        "new-password",
        label=_("Password"),
        help_text=_("At least 8 characters."),
        validators=[validate_password],
    )
    repeated = password_field("new-password", label=_("Password again"))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Teacher.objects.filter(username=folded(name)).exists():
            raise forms.ValidationError(_("Another teacher has this name. Add an initial."))
        return name

    def clean_repeated(self) -> str:
        repeated: str = self.cleaned_data["repeated"]
        if repeated != self.cleaned_data.get("password", repeated):
            raise forms.ValidationError(_("The two passwords are not the same."))
        return repeated


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Pupils"),
        help_text=_(
            "Paste one name per line: “Mia”, “Mia Koch” or “Koch, Mia”. First names are enough."
        ),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )

    def clean_names(self) -> list[Name]:
        return read_names(self.cleaned_data["names"])


class ClassroomForm(forms.Form):
    name = LineField(label=_("Name of the class"))
    secret = forms.ChoiceField(
        label=_("Pupils sign in with"),
        choices=Classroom.Secret.choices,
        initial=Classroom.Secret.PICTURES,
        widget=forms.RadioSelect,
    )


class NewClassroomForm(ClassroomForm, NamesForm):
    field_order = ["name", "names", "secret"]


class PupilForm(forms.Form):
    first_name = LineField(label=_("First name"))
    last_name = LineField(label=_("Last name (optional)"), required=False)
