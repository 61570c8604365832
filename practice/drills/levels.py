"""The same drill with smaller or bigger numbers, and what a drill is beside its usual level."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.arithmetic.facts import Fact
from games.arithmetic.puzzles import Recipe, TileRecipe
from games.arithmetic.recipes import HIGHEST_CODE
from games.templatetags.arithmetic import signs
from practice.drills.describing import describe
from practice.drills.presets import OFFERED, OWN_FACTS
from practice.exercises.kind import Numbers
from practice.exercises.mixes import Mix
from practice.models import Drill

STEPS = {"easier": _("Easier: smaller numbers"), "harder": _("Harder: bigger numbers")}
# True of any levels, and it tells no pupil who has which.
SHARED_TITLE = _("Number puzzles")


def _size(fact: Fact) -> tuple[int, Fact]:
    return max(fact.left, int(fact.result or 0)), fact


def _some_facts(tiles: TileRecipe, *, biggest: bool) -> TileRecipe:
    facts = sorted(tiles.usable, key=_size, reverse=biggest)
    return replace(tiles, facts=tuple(sorted(facts[: len(facts) - len(facts) // 3])))


def _easier(numbers: Numbers) -> Numbers:
    if not isinstance(numbers, Recipe):
        return _some_facts(numbers, biggest=False)
    return replace(
        numbers,
        faces=max(numbers.faces - 3, 6),
        lowest=max(numbers.lowest * 2 // 3, 1),
        highest=max(numbers.highest * 2 // 3, 1),
    )


def _harder(numbers: Numbers) -> Numbers:
    if not isinstance(numbers, Recipe):
        return _some_facts(numbers, biggest=True)
    return replace(
        numbers,
        faces=min(numbers.faces + 3, 12),
        lowest=numbers.lowest + (numbers.highest - numbers.lowest) // 4,
        highest=min(numbers.highest * 3 // 2, HIGHEST_CODE),
    )


_CHANGES: dict[str, Callable[[Numbers], Numbers]] = {"easier": _easier, "harder": _harder}


def stepped(mix: Mix, step: str) -> Mix:
    return Mix(tuple(replace(part, numbers=_CHANGES[step](part.numbers)) for part in mix.parts))


def level_name(drill: Drill, usual: Drill) -> str:
    """For teachers. It is read from the puzzles, since all levels have one title."""
    mix = drill.mix
    for step, name in STEPS.items():
        if mix != usual.mix and mix == stepped(usual.mix, step):
            return str(name)
    if drill.own_facts:
        return str(OWN_FACTS.title)
    for preset in OFFERED.values():
        if preset.mix == mix and preset is not OWN_FACTS:
            return str(preset.title)
    parts = describe(mix, drill.length)
    return signs(frozenset(sign for part in parts for sign in part.operations))
