from collections.abc import Mapping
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
from games.arithmetic.facts import TABLES, table_facts
from games.arithmetic.puzzles import Kind, Recipe, TileRecipe
from practice.drills.presets import OWN_FACTS, Preset
from practice.exercises.catalogue import KINDS
from practice.exercises.mixes import Mix
from practice.fields import choice_of, operations_choice

LONGEST = 40


def faces_choice() -> forms.TypedChoiceField:
    return choice_of(_("Dice show"), {faces: f"1–{faces}" for faces in (6, 9, 12)}, initial=9)


class PuzzlesForm(forms.Form):
    """The settings that decide which puzzles a drill holds."""

    length = forms.IntegerField(label=_("Number of puzzles"), min_value=1, max_value=LONGEST)
    hints = forms.BooleanField(label=_("Pupils may ask for hints"), required=False)

    def recipe(self) -> Recipe | TileRecipe:
        raise NotImplementedError

    def mix(self) -> Mix:
        return Mix.cracking(self.recipe())

    def settings(self) -> dict[str, Any]:
        names = {"length", "hints", "own_facts"} & self.fields.keys()
        return {name: self.cleaned_data[name] for name in names} | {"mix": self.mix()}


class DiceForm(PuzzlesForm):
    kinds = forms.MultipleChoiceField(
        label=_("Kinds of puzzle"),
        choices=[(kind.value, KINDS[kind].title) for kind in Kind],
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
    brackets = forms.BooleanField(label=_("Only puzzles that need brackets"), required=False)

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
                for name in ("dice_count", "faces", "lowest", "highest", "least_dice", "brackets")
            },
        )


class TilesForm(PuzzlesForm):
    tables = forms.TypedMultipleChoiceField(
        label=_("Times tables"),
        choices=[(table, table) for table in TABLES],
        coerce=int,
        widget=forms.CheckboxSelectMultiple({"class": "signs"}),
        error_messages={"required": _("Tick at least one times table.")},
    )
    operations = operations_choice(_("Operations"), among="*/")
    own_facts = forms.BooleanField(
        label=_("Give each pupil the facts that they have missed"),
        help_text=_("The ticked tables fill up the rest."),
        required=False,
    )

    def recipe(self) -> TileRecipe:
        operations = frozenset(map(Operation, self.cleaned_data["operations"]))
        return TileRecipe(table_facts(self.cleaned_data["tables"], operations))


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


def form_for(preset: Preset, sent: Mapping[str, Any] | None = None) -> PuzzlesForm:
    """Holds what was sent, or else the preset's settings."""
    recipe = preset.recipe
    usual = {"length": 10, "hints": True}
    if isinstance(recipe, TileRecipe):
        tables = sorted({fact.right for fact in recipe.facts})
        ticked = {"tables": tables, "operations": ["*", "/"], "own_facts": preset is OWN_FACTS}
        return TilesForm(sent or usual | ticked)
    sets = {name: list(getattr(recipe, name)) for name in ("operations", "required", "kinds")}
    return DiceForm(sent or usual | vars(recipe) | sets)
