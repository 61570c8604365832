"""What a player does with a roll. Each attempt is saved together with the move it makes.

All of these raise IllegalMove unless it is this tablet's turn at this version of the table.
"""

from django.utils import timezone

from games.arithmetic.solver import survey
from games.hint_fetching import next_rung
from games.pad import Entry, Judgement
from games.secret_code.hindsight import easiest_code
from games.secret_code.moves import Crack, GiveUp, move_to_json
from games.secret_code.state import State
from games.tables.game import Scene
from games.tables.gate import Refused, locked_for_turn, save_notes
from games.tables.secret_code.forks import hint_for, judge_roll
from practice.attempts.recording import record_attempt
from practice.exercises.question import Question
from practice.models import Attempt
from practice.play.moves import make_move


def submit_calculation(
    *, scene: Scene[State], version: int, entry: Entry, chosen: int | None
) -> Judgement:
    _expect_roll(scene, version)
    lane, judgement = judge_roll(scene.state, entry, chosen)
    roll = _roll(scene, scene.state.codes[lane])
    with locked_for_turn(table=scene.table, seat=scene.me, version=version):
        if entry.text and not judgement.on_the_way:
            _record(scene, roll, Attempt.Action.CALCULATION, entry.text, judgement)
        if judgement.correct:
            move = move_to_json(Crack(entry.text, lane))
            make_move(table=scene.table, seat=scene.me, version=version, move=move)
        elif judgement.step_holds:
            save_notes(table=scene.table, notes={"steps": entry.text})
    return judgement


def give_up(*, scene: Scene[State], version: int) -> None:
    """Ending the turn on a roll that had no way is the right answer, and is recorded as that."""
    _expect_roll(scene, version)
    state = scene.state
    roll = _roll(scene, easiest_code(state.roll, state.codes, state.rules.operations))
    with locked_for_turn(table=scene.table, seat=scene.me, version=version):
        _record(scene, roll, Attempt.Action.GIVE_UP if roll.fewest else Attempt.Action.CANNOT)
        make_move(table=scene.table, seat=scene.me, version=version, move=move_to_json(GiveUp()))


def take_hint(
    *, scene: Scene[State], version: int, wanted: str, steps: str, chosen: int | None
) -> None:
    _expect_roll(scene, version)
    lane, ladder = hint_for(scene.state, steps, chosen)
    with locked_for_turn(table=scene.table, seat=scene.me, version=version):
        taken = scene.table.notes.get("hints", 0)
        if (rung := next_rung(taken=taken, wanted=wanted)) > taken:
            save_notes(
                table=scene.table, notes={"hints": rung, "ladder": ladder.to_json(), "lane": lane}
            )


def _expect_roll(scene: Scene[State], version: int) -> None:
    """The lock then makes sure that the state which was judged is still the table's."""
    if not (scene.my_turn and scene.state.roll and version == scene.table.version):
        raise Refused("this roll is not on the table")


def _roll(scene: Scene[State], code: int) -> Question:
    dice = scene.state.roll
    offer = survey(dice, code, operations=scene.state.rules.operations)
    operations = scene.state.rules.operations
    return Question("crack", dice, code, operations, offer.fewest, offer.invited, offer.needed)


def _record(
    scene: Scene[State],
    roll: Question,
    action: str,
    answer: str = "",
    judgement: Judgement | None = None,
) -> None:
    """Guests are never counted."""
    if scene.me.pupil:
        record_attempt(
            pupil=scene.me.pupil,
            source=Attempt.Source.GAME,
            roll=scene.table.roll_id(),
            question=roll,
            action=action,
            hints=scene.table.notes.get("hints", 0),
            now=timezone.now(),
            answer=answer,
            judgement=judgement,
        )
