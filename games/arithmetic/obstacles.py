"""Tells a teacher why a recipe has no puzzles, and what to change."""

from dataclasses import replace

from games.arithmetic.calculation import NONE, Operation
from games.arithmetic.certifier import Certifier, LenientCertifier
from games.arithmetic.gathering import Gatherer
from games.arithmetic.messages import Message, gettext_noop, say
from games.arithmetic.recipes import Kind, Recipe

GAVE_UP = say(
    gettext_noop(
        "We stopped searching before we found a puzzle. With these settings they are very rare, "
        "or there are none. Use fewer dice or a wider range of codes."
    )
)
NO_FACTS = say(
    gettext_noop(
        "None of these facts fits on number tiles. They need whole numbers from 1 to 144, "
        "and more than multiplying or dividing by 1."
    )
)
_NO_BRACKETS = say(
    gettext_noop(
        "No such puzzle needs brackets. Roll three or four dice, "
        "and allow multiplying together with adding or subtracting."
    )
)


def plain_obstacle(recipe: Recipe) -> Message | None:
    """What can be seen without a search."""
    if not recipe.operations:
        return say(gettext_noop("Allow at least one operation."))
    if not recipe.kinds:
        return say(gettext_noop("Choose at least one kind of puzzle."))
    if barred := recipe.required - recipe.operations:
        template = gettext_noop(
            "Required but not allowed: %(signs)s. Allow everything that you require."
        )
        return say(template, signs=barred)
    if recipe.lowest > recipe.highest:
        template = gettext_noop(
            "The lowest code, %(lowest)s, is above the highest, %(highest)s. Swap them."
        )
        return say(template, lowest=recipe.lowest, highest=recipe.highest)
    if recipe.least_dice > recipe.dice_count:
        template = gettext_noop(
            "The shortest way cannot take more dice than are rolled. Roll at least %(count)s."
        )
        return say(template, count=recipe.least_dice)
    if Kind.FEWEST in recipe.kinds and recipe.least_dice == recipe.dice_count:
        template = gettext_noop(
            "“Fewest dice” puzzles need a die to spare. Roll at least %(count)s, "
            "or leave out this kind of puzzle."
        )
        return say(template, count=recipe.least_dice + 1)
    if recipe.brackets and (recipe.dice_count < 3 or recipe.operations.isdisjoint("*/")):
        return _NO_BRACKETS
    if recipe.lowest > (largest := _largest_code(recipe)):
        template = gettext_noop(
            "These codes are out of reach: the most these dice can make with %(signs)s is "
            "%(largest)s. Choose lower codes or allow more operations."
        )
        return say(template, signs=recipe.operations, largest=largest)
    return None


def found_obstacle(recipe: Recipe, kind: Kind, certifier: Certifier, work: int) -> Message:
    """For a kind that is known to have no puzzle: add one demand at a time until none is left."""
    lenient = LenientCertifier(recipe.horizon)

    def has(relaxed: Recipe, asked: Kind, judge: Certifier = lenient) -> bool | None:
        harvest = Gatherer(relaxed, judge, 0).gather(asked, 2, work=0, work_for_first=work)
        return True if harvest.puzzles else False if harvest.complete else None

    if recipe.brackets and has(replace(recipe, brackets=False), kind, certifier):
        return _NO_BRACKETS
    recipe = replace(recipe, brackets=False)
    open_recipe = replace(recipe, required=NONE)
    if has(replace(open_recipe, least_dice=2), Kind.CRACK) is False:
        template = gettext_noop(
            "With %(signs)s, no roll makes a code from %(lowest)s to %(highest)s, unless a die "
            "already shows it. Choose other codes or allow more operations."
        )
        return say(template, signs=recipe.operations, lowest=recipe.lowest, highest=recipe.highest)
    if recipe.least_dice > 2 and has(open_recipe, Kind.CRACK) is False:
        template = gettext_noop(
            "No roll needs as many dice as you ask for (%(count)s) to crack these codes. "
            "Allow shorter ways or choose other codes."
        )
        return say(template, count=recipe.least_dice)
    if has(recipe, kind):
        return say(
            gettext_noop(
                "In all such puzzles, fractions or negative numbers would change the right answer. "
                "Allow more operations or choose other codes."
            )
        )
    if kind is Kind.FEWEST and has(recipe, Kind.CRACK, certifier):
        return say(
            gettext_noop(
                "No roll has both a short and a longer way, which “fewest dice” puzzles need. "
                "Allow more operations, choose other codes, or leave out this kind of puzzle."
            )
        )
    if kind is Kind.DECIDE and has(recipe, Kind.CRACK, certifier):
        if Gatherer(recipe, certifier, 0).has_unsolvable(work) is False:
            template = gettext_noop(
                "Every roll cracks these codes, so “Can it be cracked?” never has the answer no. "
                "Use fewer dice or higher codes, or leave out this kind of puzzle."
            )
        else:
            template = gettext_noop(
                "In “Can it be cracked?” the code alone would give the answer away. "
                "Use fewer dice or other codes, or leave out this kind of puzzle."
            )
        return say(template)
    return _way_round(recipe) if recipe.required else GAVE_UP


def _way_round(recipe: Recipe) -> Message:
    if recipe.dice_count > 4:
        template = gettext_noop(
            "With so many dice there is always a way round %(signs)s. "
            "Use fewer dice or other codes."
        )
    else:
        template = gettext_noop(
            "No roll needs %(signs)s to crack a code from %(lowest)s to %(highest)s. "
            "Choose other codes or another number of dice."
        )
    return say(template, signs=recipe.required, lowest=recipe.lowest, highest=recipe.highest)


def _largest_code(recipe: Recipe) -> int:
    if Operation.MULTIPLY in recipe.operations:
        return int(recipe.faces**recipe.dice_count)
    return recipe.faces * (recipe.dice_count if Operation.ADD in recipe.operations else 1)
