"""The demo's made-up pupils. Simulated answers go through the code that real ones do."""

import random
from datetime import datetime, timedelta

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from games.arithmetic.solver import survey
from games.models import Table
from games.pad import Entry
from games.secret_code import moves
from games.secret_code.hindsight import easiest_code
from games.secret_code.state import State
from games.tables.game import Scene
from games.tables.scene import scene_for
from practice.course.practise import current_puzzle
from practice.exercises.question import Question
from practice.models import Run
from practice.play.moves import make_move
from practice.play.secret_code import turns
from practice.runs import answers
from practice.simulation.pupil import Habits, Move, SimulatedPupil

# Each one's skill, from 0 to 1, and habits.
CAST = {
    "Ada": (0.8, Habits()),
    "Ben": (0.6, Habits(avoids=Operation.DIVIDE)),
    "Chloé": (0.7, Habits(wrong_fact=Fact.read("7*8"))),
    "Dario": (0.75, Habits(forgets_brackets=True)),
    "Emre": (0.9, Habits()),
    "Freya": (0.7, Habits(avoids=Operation.DIVIDE)),
    "Goran": (0.5, Habits(leans_on_hints=True)),
    "Hana": (0.65, Habits(wrong_fact=Fact.read("54/6"))),
    "Idris": (0.55, Habits(gives_up=True)),
    "Jun": (0.75, Habits(avoids=Operation.MULTIPLY)),
    "Lena": (0.6, Habits(slips_to_neighbours=True)),
    "Noor": (0.8, Habits(avoids=Operation.DIVIDE)),
}
SECONDS_AN_ANSWER = (12, 50)


class Child:
    def __init__(self, pupil: Pupil) -> None:
        self.pupil = pupil
        self.rng = random.Random(pupil.name)
        skill, habits = CAST[pupil.name]
        self.mind = SimulatedPupil(skill, self.rng, habits)

    def work_through(self, run: Run, now: datetime) -> datetime:
        """Returns when they finish."""
        while puzzle := current_puzzle(run, self.rng):
            for move in self.mind.moves(puzzle.question, hints=run.hints):
                now += timedelta(seconds=self.rng.randint(*SECONDS_AN_ANSWER))
                if move.hints > puzzle.hints:
                    # Only the rung counts: nobody reads the hint, and no worker runs yet.
                    run.puzzles.filter(pk=puzzle.pk).update(hints=move.hints)
                if move.text:
                    answers.submit_answer(
                        puzzle=puzzle, entry=Entry(move.text, move.tapped), now=now
                    )
                else:
                    answers.give_up(puzzle=puzzle, now=now)
                if puzzle.outcome:
                    break
        return now

    def take_roll(self, scene: Scene[State]) -> None:
        state, version = scene.state, scene.table.version
        if not state.roll:
            roll = moves.move_to_json(moves.Roll())
            make_move(table=scene.table, seat=scene.me, version=version, move=roll)
            return
        turn = turns.Turn(scene.table, scene.me, version, state)
        operations = state.rules.operations
        code = easiest_code(state.roll, state.codes, operations)
        offer = survey(state.roll, code, operations=operations)
        question = Question(
            "crack", state.roll, code, operations, offer.fewest, offer.invited, offer.needed
        )
        thought = self.mind.moves(question, hints=False)
        for move in [Move(str(code))] if code in state.roll else thought:
            entry, lane = Entry(move.text, move.tapped), state.codes.index(code)
            if not move.text:
                turns.give_up(turn=turn)
                return
            if turns.submit_calculation(turn=turn, entry=entry, chosen=lane).correct:
                return


def play_to_the_end(table: Table, children: dict[Pupil, Child]) -> None:
    while table.is_open and (scene := scene_for(table, list(children))) and scene.me.pupil:
        children[scene.me.pupil].take_roll(scene)
