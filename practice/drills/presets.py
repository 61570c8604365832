"""Ready-made drills. They are also what pupils can practise freely."""

from dataclasses import dataclass, replace

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.arithmetic.calculation import read_operations
from games.arithmetic.facts import TABLES, table_facts
from games.arithmetic.puzzles import Kind, Recipe, TileRecipe
from practice.exercises.mixes import Mix


@dataclass(frozen=True)
class Preset:
    key: str
    title: StrOrPromise
    emblem: str
    recipe: Recipe | TileRecipe

    @property
    def mix(self) -> Mix:
        return Mix.cracking(self.recipe)


def _recipe(
    allowed: str, required: str, dice: int, codes: tuple[int, int], kind: Kind, least: int = 2
) -> Recipe:
    return Recipe(
        operations=read_operations(allowed),
        required=read_operations(required) if required else frozenset(),
        dice_count=dice,
        faces=9,
        lowest=codes[0],
        highest=codes[1],
        kinds=frozenset({kind}),
        least_dice=least,
    )


_BIG_STEPS = _recipe("+-*/", "", 3, (10, 50), Kind.CRACK)

# Keys are stored in runs: a preset may change, but its key stays.
PRESETS = {
    preset.key: preset
    for preset in [
        Preset("plus-minus", _("Plus and minus"), "+ −", _recipe("+-", "", 3, (1, 20), Kind.CRACK)),
        Preset("times", _("Multiplying"), "×", _recipe("+-*", "*", 2, (4, 81), Kind.CRACK)),
        Preset("divide", _("Dividing"), "÷", _recipe("+-*/", "/", 3, (1, 20), Kind.USE)),
        Preset("tables", _("Times tables"), "56 ÷ 7", TileRecipe(table_facts(range(2, 11)))),
        Preset(
            "mixed", _("Two steps"), "× +", _recipe("+-*/", "", 3, (1, 30), Kind.CRACK, least=3)
        ),
        Preset("brackets", _("Brackets"), "( )", replace(_BIG_STEPS, brackets=True)),
        Preset("fewest", _("Fewest dice"), "2 < 3", _recipe("+-*/", "", 5, (1, 20), Kind.FEWEST)),
        Preset(
            "decide", _("Can it be cracked?"), "?", _recipe("+-*/", "", 3, (1, 20), Kind.DECIDE)
        ),
        Preset(
            "big", _("Big codes"), "100", _recipe("+-*/", "", 4, (30, 100), Kind.CRACK, least=3)
        ),
    ]
}
# Only a teacher can set these.
OWN_FACTS = Preset("missed", _("Own missed facts"), "7 × 8", TileRecipe(table_facts(range(6, 10))))
TABLE_PRESETS = [
    Preset(
        f"table-{table}",
        format_lazy(_("The {table} times table"), table=table),
        str(table),
        TileRecipe(table_facts([table])),
    )
    for table in TABLES
]
