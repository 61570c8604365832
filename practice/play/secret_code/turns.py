"""What a player does with a roll. Each attempt is saved together with the move it makes.

All of these raise IllegalMove unless it is this tablet's turn at this version of the table.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Self

from django.utils import timezone

from classrooms.models import Pupil
from games.arithmetic.calculation import Operations
from games.arithmetic.checker import check_steps
from games.arithmetic.solver import survey
from games.hint_ladder import Shown, Taken, WantedRung
from games.models import Seat, Table
from games.pad import Entry, Judgement
from games.secret_code.hindsight import easiest_code
from games.secret_code.moves import Crack, GiveUp, move_to_json
from games.secret_code.state import State
from games.tables.catalogue import state_of
from games.tables.gate import Refused, locked_for_turn, save_notes
from games.tables.scene import seat_to_move
from games.tables.secret_code.forks import hint_for, judge_roll
from games.tables.secret_code.screen import last_die_misses
from games.working_out import asking as working
from practice.attempts.recording import record_attempt
from practice.exercises.question import Question
from practice.models import Attempt
from practice.play.moves import play
from practice.runs.working_out import with_help


@dataclass(frozen=True)
class Turn:
    """A roll that lies in front of a seat, at one version of the table."""

    table: Table
    seat: Seat
    version: int
    state: State

    @classmethod
    def of(cls, table: Table, pupils: Sequence[Pupil], version: int) -> Self:
        """The lock then makes sure that the state which was judged is still the table's."""
        seat, state = seat_to_move(table, pupils), state_of(table)
        if not (seat and state.roll and version == table.version):
            raise Refused("this roll is not on the table")
        return cls(table, seat, version, state)

    def locked(self) -> AbstractContextManager[None]:
        return locked_for_turn(table=self.table, seat=self.seat, version=self.version)


def submit_calculation(*, turn: Turn, entry: Entry, chosen: int | None) -> Judgement:
    lane, judgement = judge_roll(turn.state, entry, chosen)
    if not entry.text or judgement.on_the_way:
        share_steps(turn=turn, text=entry.text)
        return judgement
    roll = _roll(turn, turn.state.codes[lane])
    with turn.locked():
        _record(turn, roll, Attempt.Action.CALCULATION, entry.text, judgement)
        if judgement.correct:
            play(table=turn.table, seat=turn.seat, move=move_to_json(Crack(entry.text, lane)))
        else:
            # The verdict on a slip opens the help.
            _note_help(turn, working.slip_in(judgement)[0])
    return judgement


def open_help(*, turn: Turn, about: working.Asked) -> None:
    """Help with working out is free, but a result that follows it is not known."""
    with turn.locked():
        _note_help(turn, about)


def _note_help(turn: Turn, about: working.Asked | None) -> None:
    helped = turn.table.notes.get("helped", [])
    save_notes(table=turn.table, notes={"helped": with_help(helped, about) if about else helped})


def share_steps(*, turn: Turn, text: str) -> None:
    """Shows the others all the steps that stand on the pad, if they are true. It is no attempt."""
    state = turn.state
    if text and check_steps(text, state.roll, operations=state.rules.operations).problem:
        return
    if text != turn.table.notes.get("steps", ""):
        with turn.locked():
            save_notes(table=turn.table, notes={"steps": text}, watched=True)


def give_up(*, turn: Turn) -> None:
    """Ending the turn on a roll that had no way is the right answer, and is recorded as that."""
    state = turn.state
    roll = _roll(turn, easiest_code(state.roll, state.codes, state.rules.operations))
    with turn.locked():
        if not last_die_misses(state):
            _record(turn, roll, Attempt.Action.GIVE_UP if roll.fewest else Attempt.Action.CANNOT)
        play(table=turn.table, seat=turn.seat, move=move_to_json(GiveUp()))


def take_hint(*, turn: Turn, asked: WantedRung, chosen: int | None) -> tuple[int, Shown]:
    """The path that the hint is about, and the hint. Following the pad takes no lock."""
    taken = Taken.stored(turn.table.notes.get("hints", 0), turn.table.notes.get("ladder"))
    lane, shown = hint_for(turn.state, taken, asked, chosen)
    if shown.taken != taken:
        with turn.locked():
            if turn.table.notes.get("hints", 0) < shown.taken.rung:
                notes = {"hints": shown.taken.rung, "ladder": shown.taken.to_json(), "lane": lane}
                save_notes(table=turn.table, notes=notes)
    return lane, shown


def _roll(turn: Turn, code: int) -> Question:
    return question_of(turn.state.roll, code, turn.state.rules.operations)


def question_of(dice: tuple[int, ...], code: int, operations: Operations) -> Question:
    offer = survey(dice, code, operations=operations)
    return Question("crack", dice, code, operations, offer.fewest, offer.invited, offer.needed)


def _record(
    turn: Turn,
    roll: Question,
    action: str,
    answer: str = "",
    judgement: Judgement | None = None,
) -> None:
    """Guests are never counted."""
    if turn.seat.pupil:
        record_attempt(
            pupil=turn.seat.pupil,
            source=Attempt.Source.GAME,
            roll=turn.table.roll_id(),
            question=roll,
            action=action,
            hints=turn.table.notes.get("hints", 0),
            now=timezone.now(),
            answer=answer,
            judgement=judgement,
            helped=turn.table.notes.get("helped", ()),
        )
