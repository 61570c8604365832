"""A waiting player may try the roll on the table, and finish after the game has moved on."""

from collections.abc import Sequence

from django.utils.translation import ngettext

from classrooms.models import Pupil
from games.arithmetic.solver import fewest_dice
from games.models import Table
from games.pad import Judgement
from games.secret_code.hindsight import easiest_code
from games.secret_code.state import State
from games.tables.catalogue import state_of
from games.tables.log import history
from games.tables.scene import seat_to_move


def state_with_roll(table: Table, pupils: Sequence[Pupil], version: int) -> State | None:
    """The game as it stood at that version, if dice lay on the table then.

    A tablet cannot try its own roll, which would be an attempt that nobody records.
    """
    if version == table.version and seat_to_move(table, pupils):
        return None
    state: State | None = state_of(table)
    if version != table.version:
        earlier = (before for move, before, _ in history(table) if move.version == version)
        state = next(earlier, None)
    return state if state and state.roll else None


def lesson_of_try(state: State, judgement: Judgement) -> str:
    """Says that there is a shorter way but not which, since the roll may still be in play."""
    if not judgement.correct:
        return ""
    operations = state.rules.operations
    code = easiest_code(state.roll, state.codes, operations)
    fewest = fewest_dice(state.roll, code, operations=operations)
    if fewest is None or fewest >= judgement.dice_used:
        return ""
    return ngettext(
        "Can you do it with %(count)d die?", "Can you do it with %(count)d dice?", fewest
    ) % {"count": fewest}
