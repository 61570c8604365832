from typing import Any, cast
from uuid import uuid4

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.enrolment import pupils_of
from classrooms.forms import LineField
from classrooms.models import Classroom
from games.arithmetic.calculation import Operation
from games.arithmetic.printer import symbol
from games.arithmetic.puzzles import Kind, Recipe
from practice.drills.presets import Preset

OPERATIONS = [(operation.value, symbol(operation)) for operation in Operation]
KINDS = {
    Kind.CRACK.value: _("Crack the code"),
    Kind.FEWEST.value: _("Use the fewest dice"),
    Kind.USE.value: _("Use a given operation"),
    Kind.DECIDE.value: _("Can it be cracked?"),
}
LONGEST = 40


def choice_of(label: Any, choices: dict[int, Any], **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=list(choices.items()), coerce=int, **options)


def operations_choice(label: Any, **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=OPERATIONS,
        widget=forms.CheckboxSelectMultiple({"class": "signs"}),
        error_messages={"required": _("Tick at least one operation.")},
        **options,
    )


def faces_choice() -> forms.TypedChoiceField:
    return choice_of(_("Dice show"), {faces: f"1–{faces}" for faces in (6, 9, 12)}, initial=9)


class RecipeForm(forms.Form):
    """The settings that decide which puzzles a drill holds."""

    kinds = forms.MultipleChoiceField(
        label=_("Kinds of puzzle"),
        choices=list(KINDS.items()),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one kind of puzzle.")},
    )
    operations = operations_choice(_("Allowed operations"))
    required = operations_choice(
        _("Required operations"),
        required=False,
        help_text=_("Each puzzle will need one of these."),
    )
    dice_count = choice_of(_("Number of dice"), {count: count for count in range(2, 7)})
    faces = faces_choice()
    least_dice = choice_of(_("Dice needed, at least"), {count: count for count in range(2, 5)})
    lowest = forms.IntegerField(label=_("Smallest code"), min_value=1, max_value=100)
    highest = forms.IntegerField(label=_("Largest code"), min_value=1, max_value=100)
    length = forms.IntegerField(label=_("Number of puzzles"), min_value=1, max_value=LONGEST)

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("lowest", 1) > values.get("highest", 100):
            self.add_error("highest", gettext("The largest code is below the smallest code."))

    def recipe(self) -> Recipe:
        values = self.cleaned_data
        return Recipe(
            operations=frozenset(map(Operation, values["operations"])),
            required=frozenset(map(Operation, values["required"])),
            kinds=frozenset(map(Kind, values["kinds"])),
            **{
                name: values[name]
                for name in ("dice_count", "faces", "lowest", "highest", "least_dice")
            },
        )


class TitleForm(forms.Form):
    title = LineField(label=_("Title that pupils see"))
    due_on = forms.DateField(
        label=_("Due date (optional)"),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )


class AssignmentForm(TitleForm):
    """What it is called, who gets it, and by when."""

    uid = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)
    who = forms.ChoiceField(
        label=_("Who does it"),
        choices=[("class", _("The whole class")), ("chosen", _("Chosen pupils"))],
        initial="class",
        widget=forms.RadioSelect,
    )
    chosen = forms.MultipleChoiceField(
        label=_("Chosen pupils"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.pupils = {str(pupil.uid): pupil for pupil in pupils_of(classroom)}
        cast(forms.ChoiceField, self.fields["chosen"]).choices = [
            (uid, pupil.name) for uid, pupil in self.pupils.items()
        ]

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        if values.get("due_on") and values["due_on"] < timezone.localdate():
            self.add_error("due_on", gettext("This date is in the past."))
        if values.get("who") == "chosen" and not values.get("chosen"):
            self.add_error("chosen", gettext("Tick at least one pupil, or choose the whole class."))

    def assignment(self) -> dict[str, Any]:
        values = self.cleaned_data
        chosen = [self.pupils[uid] for uid in values["chosen"] if values["who"] == "chosen"]
        return {name: values[name] for name in ("title", "due_on", "uid")} | {"chosen": chosen}


class DrillForm(AssignmentForm, RecipeForm):
    hints = forms.BooleanField(label=_("Pupils may ask for hints"), required=False)


def filled_in(preset: Preset) -> dict[str, Any]:
    recipe = preset.recipe
    return vars(recipe) | {
        "title": preset.title,
        "operations": list(recipe.operations),
        "required": list(recipe.required),
        "kinds": list(recipe.kinds),
        "length": 10,
        "hints": True,
    }
