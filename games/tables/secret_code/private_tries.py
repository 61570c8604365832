"""A waiting player may try the roll on the table, and finish after the game has moved on."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import ngettext

from classrooms.prepared import prepared
from games.arithmetic.calculation import Operations, Step
from games.arithmetic.checker import check_steps
from games.arithmetic.solver import fewest_dice
from games.models import Move
from games.pad import Judgement
from games.secret_code.hindsight import easiest_code, verdict_on
from games.secret_code.moves import Roll, move_to_json
from games.secret_code.state import Play, State
from games.tables.game import Scene

# More moves than the others can make between two turns of one player.
LONGEST_ROUND = 30


@dataclass(frozen=True)
class OthersRoll:
    version: int
    roll: tuple[int, ...]
    codes: tuple[int, ...]
    operations: Operations
    # What the table has shown of a way: its steps, or that one die was enough.
    shown: tuple[Step, ...] = ()
    die_shown: bool = False
    # A computer that gives up shows the way that it missed.
    all_shown: bool = False

    def could_be_copied(self, judgement: Judgement) -> bool:
        if self.all_shown or (self.die_shown and not judgement.steps):
            return True
        return not set(map(_numbers, judgement.steps)).isdisjoint(map(_numbers, self.shown))


def _numbers(step: Step) -> tuple[object, ...]:
    """The same for 9 × 2 and 2 × 9."""
    return step.operation, *sorted((step.left, step.right))


def others_roll(scene: Scene[State], version: int) -> OthersRoll | None:
    """What lay on the table at that version. None once this tablet's own turn has come."""
    table, state = scene.table, scene.state
    if scene.my_turn or not scene.mine or not scene.active:
        return None
    operations = state.rules.operations
    if version == table.version:
        text = table.notes.get("steps")
        shown = check_steps(text, state.roll).steps if text else ()
        now = OthersRoll(version, state.roll, state.codes, operations, shown)
        return now if state.roll else None
    if not 0 < table.version - version <= LONGEST_ROUND:
        return None
    moves = _moves_from(table.pk, version)
    played = [move for move in moves if move.data != move_to_json(Roll())]
    plays, ours = _plays_since_own_turn(scene), {seat.number for seat in scene.mine}
    if any(move.seat in ours for move in moves) or not 0 < len(played) <= len(plays):
        return None
    move, play = played[0], plays[-len(played)]
    if move.version != version or not play.roll:
        return None
    shown = verdict_on(play).steps if play.cracked else ()
    die_shown, all_shown = play.cracked and not shown, move.by_computer and not play.cracked
    return OthersRoll(version, play.roll, play.codes, operations, shown, die_shown, all_shown)


@prepared
def _moves_from(table: int, version: int) -> QuerySet[Move]:
    moves = Move.objects.filter(table=table, version__gte=version)
    return moves.exclude(kind=Move.Kind.LAST_ROUND)


def _plays_since_own_turn(scene: Scene[State]) -> list[Play]:
    """The snapshot holds each seat's latest turn, so the log need not be replayed."""
    state, ours = scene.state, {seat.number for seat in scene.mine}
    plays = list(state.turns[state.seat]) if state.roll else []
    seat = state.seat
    while (seat := (seat - 1) % len(scene.seats)) not in ours:
        plays[:0] = state.turns[seat]
    return plays


def lesson_of_try(tried: OthersRoll, judgement: Judgement) -> str:
    """Says that there is a shorter way but not which, since the roll may still be in play."""
    if not judgement.correct:
        return ""
    code = easiest_code(tried.roll, tried.codes, tried.operations)
    fewest = fewest_dice(tried.roll, code, operations=tried.operations)
    if fewest is None or fewest >= judgement.dice_used:
        return ""
    return ngettext(
        "Can you do it with %(count)d die?", "Can you do it with %(count)d dice?", fewest
    ) % {"count": fewest}
