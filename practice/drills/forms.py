from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.arithmetic.calculation import ALL, NONE, Operation
from games.arithmetic.facts import TABLES, table_facts
from games.arithmetic.puzzles import Kind, Recipe, TileRecipe
from games.arithmetic.recipes import HIGHEST_CODE
from practice.drills.presets import OWN_FACTS, Preset
from practice.exercises.catalogue import KINDS
from practice.exercises.kind import Numbers
from practice.exercises.mixes import CRACKING, Mix, Part, tables_of
from practice.fields import choice_of, operations_choice

LONGEST = 40
_ANY_WAY = frozenset({Kind.CRACK})
_DICE_ONLY = CRACKING - _ANY_WAY
# For a ready-made drill with numbers that neither form can show.
_USUAL_DICE = Recipe(ALL, NONE, dice_count=3, faces=9, lowest=1, highest=20, kinds=_ANY_WAY)


def faces_choice() -> forms.TypedChoiceField:
    return choice_of(_("Dice show"), {faces: f"1–{faces}" for faces in (6, 9, 12)}, initial=9)


def kinds_choice(keys: Iterable[str]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=_("Kinds of puzzle"),
        choices=[(key, KINDS[key].title) for key in keys if KINDS[key].in_drills],
        widget=forms.CheckboxSelectMultiple({"class": "kinds"}),
        error_messages={"required": _("Tick at least one kind of puzzle.")},
    )


class PuzzlesForm(forms.Form):
    """The settings that decide which puzzles a drill holds."""

    length = forms.IntegerField(label=_("Number of puzzles"), min_value=1, max_value=LONGEST)
    hints = forms.BooleanField(label=_("Pupils may ask for hints"), required=False)

    # Missing from posts of the released form, whose fields are all that there is to their drill.
    from_preset = forms.BooleanField(widget=forms.HiddenInput, required=False)

    # The ready-made drill that the form began with, and those of its numbers that the fields show.
    ready_made: Mix
    shown: Numbers

    def recipe(self) -> Numbers:
        raise NotImplementedError

    @property
    def shows_a_part(self) -> bool:
        return any(_as_in_a_form(part.numbers) != self.shown for part in self.ready_made.parts)

    def mix(self) -> Mix:
        """While the numbers are as they were shown, the ready-made parts stay as they are."""
        numbers, ticked = self.recipe(), set(self.cleaned_data["kinds"])
        parts = []
        if self.cleaned_data["from_preset"] and numbers == self.shown:
            parts = [kept for part in self.ready_made.parts if (kept := part.only(ticked))]
        ticked -= {key for part in parts for key in part.kinds}
        others = [Part(key, numbers) for key in KINDS if key in ticked and key not in CRACKING]
        if to_crack := frozenset(Kind(key) for key in ticked if key in CRACKING):
            rolls = replace(numbers, kinds=to_crack) if isinstance(numbers, Recipe) else numbers
            parts.append(Part("crack", rolls, share=len(to_crack) if parts or others else 1))
        return Mix((*parts, *others))

    def settings(self) -> dict[str, Any]:
        names = {"length", "hints", "own_facts"} & self.fields.keys()
        return {name: self.cleaned_data[name] for name in names} | {"mix": self.mix()}


class DiceForm(PuzzlesForm):
    kinds = kinds_choice(KINDS)
    operations = operations_choice(_("Allowed operations"))
    required = operations_choice(
        _("Required operations"),
        required=False,
        help_text=_("Each puzzle will need one of these."),
    )
    dice_count = choice_of(_("Number of dice"), {count: count for count in range(2, 7)})
    faces = faces_choice()
    least_dice = choice_of(_("Dice needed, at least"), {count: count for count in range(2, 5)})
    lowest = forms.IntegerField(label=_("Smallest code"), min_value=1, max_value=HIGHEST_CODE)
    highest = forms.IntegerField(label=_("Largest code"), min_value=1, max_value=HIGHEST_CODE)
    brackets = forms.BooleanField(label=_("Only puzzles that need brackets"), required=False)

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("lowest", 1) > values.get("highest", HIGHEST_CODE):
            self.add_error("highest", gettext("The largest code is below the smallest code."))

    def recipe(self) -> Recipe:
        values = self.cleaned_data
        return Recipe(
            operations=frozenset(map(Operation, values["operations"])),
            required=frozenset(map(Operation, values["required"])),
            kinds=_ANY_WAY,
            **{
                name: values[name]
                for name in ("dice_count", "faces", "lowest", "highest", "least_dice", "brackets")
            },
        )


class TilesForm(PuzzlesForm):
    kinds = kinds_choice(key for key in KINDS if key not in _DICE_ONLY)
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


def form_for(preset: Preset, sent: QueryDict | None = None) -> PuzzlesForm:
    """Holds what was sent, or else the preset's settings."""
    # Only the form for dice can tick all the kinds.
    parts = sorted(preset.mix.parts, key=lambda part: _DICE_ONLY.isdisjoint(part.kinds))
    numbers = (_as_in_a_form(part.numbers) for part in parts)
    shown = next(filter(None, numbers), _USUAL_DICE)
    form: PuzzlesForm
    if not sent:
        form = _showing(shown, preset)
    elif "dice_count" in sent or ("tables" not in sent and isinstance(shown, Recipe)):
        form = DiceForm(sent)
    else:
        sent = sent.copy()
        # The released form for times tables had no kinds to tick.
        if "from_preset" not in sent:
            sent.setlistdefault("kinds", [Kind.CRACK.value])
        form = TilesForm(sent)
    form.ready_made, form.shown = preset.mix, shown
    return form


def _showing(numbers: Numbers, preset: Preset) -> PuzzlesForm:
    kinds = [key for part in preset.mix.parts for key in part.kinds]
    usual = {"length": 10, "hints": True, "kinds": kinds, "from_preset": True}
    if isinstance(numbers, Recipe):
        signs = {name: list(getattr(numbers, name)) for name in ("operations", "required")}
        return DiceForm(vars(numbers) | signs | usual)
    ticked = {
        "tables": tables_of(numbers),
        "operations": list({fact.operation for fact in numbers.facts}),
        "own_facts": preset is OWN_FACTS,
    }
    return TilesForm(usual | ticked)


def _as_in_a_form(numbers: Numbers) -> Numbers | None:
    """As a form's `recipe` would give them. None if neither form can show them."""
    if isinstance(numbers, Recipe):
        return replace(numbers, kinds=_ANY_WAY)
    operations = frozenset(fact.operation for fact in numbers.facts)
    return TileRecipe(table_facts(tables, operations)) if (tables := tables_of(numbers)) else None
