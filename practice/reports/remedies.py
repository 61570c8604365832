"""The drill that fits a finding in the teacher's reports."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from itertools import product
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
from practice.attempts.facts import fact_at
from practice.attempts.reading import counts_of
from practice.course.plans import plan_of
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.exercises.mixes import Mix, Part
from practice.exercises.recall import recall_mix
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
    CHALLENGE = "challenge"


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
        title, mix, length = remedy_for(aim, operation, facts, mistake, _met_by(pupils, classroom))
    return set_drill(
        classroom=classroom,
        title=title,
        mix=mix,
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


def remedy_for(
    aim: Aim,
    operation: Operation | None,
    facts: Sequence[Fact],
    mistake: Mistake | None,
    met: Operations,
) -> tuple[str, Mix, int]:
    """The drill's title, questions and length."""
    gentle = Recipe(met, frozenset(), 3, 6, 1, 12, frozenset({Kind.CRACK}))
    one_step = replace(gentle, faces=9, lowest=2, highest=40)
    easy = Mix(
        (
            Part("hidden_code", one_step, 2),
            Part("case_notes", one_step),
            Part("crack", gentle, 2),
            Part("missing_die", one_step),
        )
    )
    parts: tuple[Part, ...]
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
            small = product(range(2, 7), range(2, 10))
            plain = TileRecipe(
                tuple({fact_at(operation, *place): None for place in small}), needing.operations
            )
            parts = (
                Part("hidden_code", plain, 3),
                Part("crack", needing, 2),
                Part("case_notes", plain, 3),
                Part("crack", replace(needing, least_dice=3, highest=30), 2),
            )
            return _("Cracking with %(sign)s") % {"sign": sign(operation)}, Mix(parts), _LENGTH
        case Aim.FACTS:
            length = max(_SHORT, min(_TURNS_OF_A_FACT * len(facts), 2 * _SHORT))
            return _("Tricky facts"), recall_mix(facts), length
        case Aim.SLIPS:
            if mistake is None:
                raise ValueError("this aim needs a kind of slip")
            likely = inviting(mistake, met)
            tiles = TileRecipe(likely, met | {fact.operation for fact in likely})
            # A mix-up of signs is treated by choosing them, and the other slips by finding some.
            third = "case_notes" if mistake is Mistake.WRONG_OPERATION else "find_slip"
            parts = (
                Part("hidden_code", tiles, 5),
                Part(third, tiles, 3),
                Part("missing_die", tiles, 2),
            )
            return str(_SLIP_TITLES[mistake]), Mix(parts), _LENGTH
        case Aim.DECIDE:
            deciding = replace(gentle, faces=9, highest=20, kinds=frozenset({Kind.DECIDE}))
            parts = (
                Part("hidden_code", replace(deciding, least_dice=3), 3),
                Part("crack", deciding, 4),
                Part("case_notes", one_step, 2),
                Part("find_slip", deciding),
            )
            return str(PRESETS[aim.value].title), Mix(parts), _LENGTH
        case Aim.BRACKETS:
            preset = PRESETS[aim.value]
            return str(preset.title), preset.mix, _LENGTH
        case Aim.NO_HINTS:
            return _("All by myself"), easy, _LENGTH
        case Aim.CHALLENGE:
            highest = 60 if Operation.MULTIPLY in met else 25
            deep = replace(gentle, dice_count=4, faces=9, lowest=8, highest=highest, least_dice=3)
            parts = (
                Part("hidden_code", deep, 2),
                Part("every_die", deep, 4),
                Part("missing_signs", deep, 2),
            )
            return _("Master agent’s challenge"), Mix(parts), _SHORT + 2
        case Aim.RESTART:
            return _("Back to the museum"), easy, _SHORT
