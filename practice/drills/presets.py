"""Ready-made drills. They are also what pupils can practise freely."""

from dataclasses import dataclass
from functools import cache

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.arithmetic.calculation import read_operations
from games.arithmetic.puzzles import Kind, Puzzle, Recipe, pool


@dataclass(frozen=True)
class Preset:
    key: str
    title: Promise
    emblem: str
    recipe: Recipe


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


# Keys are stored in runs: a preset may change, but its key stays.
PRESETS = {
    key: Preset(key, title, emblem, recipe)
    for key, title, emblem, recipe in [
        ("plus-minus", _("Plus and minus"), "+ −", _recipe("+-", "", 3, (1, 20), Kind.CRACK)),
        ("times", _("Times tables"), "×", _recipe("+-*", "*", 2, (4, 81), Kind.CRACK)),
        ("divide", _("Dividing"), "÷", _recipe("+-*/", "/", 3, (1, 20), Kind.USE)),
        ("mixed", _("Two steps"), "× +", _recipe("+-*/", "", 3, (1, 30), Kind.CRACK, least=3)),
        ("fewest", _("Fewest dice"), "2 < 3", _recipe("+-*/", "", 5, (1, 20), Kind.FEWEST)),
        ("decide", _("Can it be cracked?"), "?", _recipe("+-*/", "", 3, (1, 20), Kind.DECIDE)),
        ("big", _("Big codes"), "100", _recipe("+-*/", "", 4, (30, 100), Kind.CRACK, least=3)),
    ]
}


@cache
def puzzles_of(key: str) -> tuple[Puzzle, ...]:
    return pool(PRESETS[key].recipe, seed=0, limit=400).puzzles
