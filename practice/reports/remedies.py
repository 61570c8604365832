"""The drill that fits a finding in the teacher's reports."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classrooms import languages
from classrooms.models import Classroom, Pupil
from games.arithmetic.calculation import ALL, Operation, Operations, in_order, read_operations
from games.arithmetic.facts import Fact
from games.arithmetic.puzzles import Kind, Recipe, TileRecipe
from games.templatetags.arithmetic import sign
from games.working_out.mistakes import Mistake
from practice.attempts.counting import ENOUGH
from practice.attempts.reading import counts_of
from practice.course.plans import plan_of
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.exercises.mixes import Mix
from practice.models import Drill
from practice.reports.slip_facts import inviting

_LENGTH = 10
_SHORT = 6
_TURNS_OF_A_FACT = 3
_SLIP_TITLES = {
    Mistake.WRONG_OPERATION: gettext_lazy("Look at the sign"),
    Mistake.NEIGHBOUR_FACT: gettext_lazy("Neighbours in the tables"),
    Mistake.SMALLER_FROM_LARGER: gettext_lazy("Taking away across a ten"),
    Mistake.LOST_CARRY: gettext_lazy("Adding across a ten"),
    Mistake.SWAPPED_DIGITS: gettext_lazy("Tens and ones"),
    Mistake.OFF_BY_ONE: gettext_lazy("Make ten first"),
}


class Aim(StrEnum):
    OPERATION = "operation"
    FACTS = "facts"
    SLIPS = "slips"
    BRACKETS = "brackets"
    NO_HINTS = "no_hints"
    DECIDE = "decide"
    RESTART = "restart"


def set_remedy(
    *,
    classroom: Classroom,
    pupils: Sequence[Pupil],
    aim: Aim,
    operation: Operation | None = None,
    facts: Sequence[Fact] = (),
    mistake: Mistake | None = None,
    uid: UUID | None = None,
    now: datetime | None = None,
) -> Drill:
    """Raises NoPuzzles if none of the facts fits on tiles."""
    if not pupils:
        raise ValueError("a drill for nobody would go to the whole class")
    with languages.for_a_moment():
        languages.speak_to_class(classroom)
        title, recipe, length = _fitting(aim, operation, facts, mistake, _met_by(pupils, classroom))
    return set_drill(
        classroom=classroom,
        title=title,
        mix=Mix.cracking(recipe),
        length=length,
        hints=aim is not Aim.NO_HINTS,
        chosen=pupils,
        uid=uid,
        now=now,
    )


def _met_by(pupils: Sequence[Pupil], classroom: Classroom) -> Operations:
    """+ and −, and what the class's course allows and rolls have invited of all these pupils."""
    counts = counts_of(pupils, facts=False).values()
    return read_operations("+-") | {
        operation
        for operation in read_operations(plan_of(classroom).operations)
        if all(own.rolls["invited" + operation] >= ENOUGH for own in counts)
    }


def _fitting(
    aim: Aim,
    operation: Operation | None,
    facts: Sequence[Fact],
    mistake: Mistake | None,
    met: Operations,
) -> tuple[str, Recipe | TileRecipe, int]:
    gentle = Recipe(met, frozenset(), 3, 6, 1, 12, frozenset({Kind.CRACK}))
    match aim:
        case Aim.OPERATION:
            if operation is None:
                raise ValueError("this aim needs an operation")
            # No operation harder than the one to be practised, but + and − always.
            known = in_order(ALL)[: max(in_order(ALL).index(operation) + 1, 2)]
            needing = replace(
                gentle,
                operations=frozenset(known),
                required=frozenset({operation}),
                faces=9,
                highest=20,
                kinds=frozenset({Kind.USE}),
            )
            return _("Cracking with %(sign)s") % {"sign": sign(operation)}, needing, _LENGTH
        case Aim.FACTS:
            length = max(_SHORT, min(_TURNS_OF_A_FACT * len(facts), 2 * _SHORT))
            return _("Tricky facts"), TileRecipe(tuple(facts)), length
        case Aim.SLIPS:
            if mistake is None:
                raise ValueError("this aim needs a kind of slip")
            return str(_SLIP_TITLES[mistake]), TileRecipe(inviting(mistake, met)), _LENGTH
        case Aim.DECIDE:
            deciding = replace(gentle, faces=9, highest=20, kinds=frozenset({Kind.DECIDE}))
            return str(PRESETS[aim.value].title), deciding, _LENGTH
        case Aim.BRACKETS:
            preset = PRESETS[aim.value]
            return str(preset.title), preset.recipe, _LENGTH
        case Aim.NO_HINTS:
            return _("All by myself"), gentle, _LENGTH
        case Aim.RESTART:
            return _("Back to the museum"), gentle, _SHORT
