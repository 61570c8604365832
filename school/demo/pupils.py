"""The demo's made-up pupils. Simulated answers go through the code that real ones do."""

import random
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.urls import resolve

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
from practice.checks.measuring import chance
from practice.checks.sitting import sit_check
from practice.course.missions import MISSIONS, Mission
from practice.course.practise import current_puzzle
from practice.course.progress import start_mission
from practice.exercises.question import Question
from practice.models import Run
from practice.play.moves import make_move
from practice.play.secret_code import turns
from practice.runs import answers
from practice.simulation.answers import right_answer
from practice.simulation.pupil import Habits, Move, SimulatedPupil
from practice.today.agenda import Agenda
from practice.today.starting import go_on


class Character(NamedTuple):
    # From 0 to 1.
    skill: float
    # On the check's scale: the level when the term begins, and what the term adds to it.
    level: int
    growth: int
    habits: Habits = Habits()


CAST = {
    "Ada": Character(0.8, 42, 17),
    "Ben": Character(0.6, 38, 9, Habits(avoids=Operation.DIVIDE)),
    "Chloé": Character(0.7, 46, 12, Habits(wrong_fact=Fact.read("7*8"))),
    "Dario": Character(0.75, 50, 8, Habits(forgets_brackets=True)),
    "Emre": Character(0.95, 52, 18),
    "Freya": Character(0.7, 40, 14, Habits(avoids=Operation.DIVIDE)),
    "Goran": Character(0.5, 28, 4, Habits(leans_on_hints=True)),
    "Hana": Character(0.65, 36, 15, Habits(wrong_fact=Fact.read("54/6"))),
    "Idris": Character(0.55, 30, 3, Habits(gives_up=True)),
    "Jun": Character(0.75, 44, 13, Habits(avoids=Operation.MULTIPLY)),
    "Lena": Character(0.6, 37, 6, Habits(slips_to_neighbours=True)),
    "Noor": Character(0.6, 41, 5),
}
SECONDS_AN_ANSWER = (15, 55)
LESSON = timedelta(minutes=12)


class Child:
    def __init__(self, pupil: Pupil) -> None:
        self.pupil, self.part = pupil, CAST[pupil.name]
        self.rng = random.Random(pupil.name)
        self.mind = SimulatedPupil(self.part.skill, self.rng, self.part.habits)
        # Where the story needs an outcome: the chance of a right first try, whatever is asked.
        self.scripted: float | None = None

    def sit_check(self, now: datetime, *, grown: bool) -> None:
        level = self.part.level + grown * self.part.growth

        def solves(_question: Question, _strand: str, difficulty: int) -> bool:
            return self.rng.random() < chance(level, difficulty)

        sit_check(pupil=self.pupil, at=now, solves=solves, rng=self.rng)

    def do_today(self, now: datetime) -> None:
        """Follows the button from piece to piece. A lesson ends even if the day is not done."""
        bell = now + LESSON
        while now < bell:
            page = resolve(go_on(agenda=Agenda(self.pupil, now), rng=self.rng))
            if page.url_name == "mission":
                now = self.go_at(MISSIONS[page.kwargs["mission"]], now)
            elif page.url_name == "run":
                now = self.work_through(self.pupil.runs.get(uid=page.kwargs["run_id"]), now)
            else:
                return

    def go_at(self, mission: Mission, now: datetime) -> datetime:
        run = start_mission(pupil=self.pupil, mission=mission, rng=self.rng, now=now)
        return self.work_through(run, now)

    def moves(self, question: Question, *, hints: bool) -> Iterable[Move]:
        if self.scripted is None:
            return self.mind.moves(question, hints=hints)
        knows = self.rng.random() < self.scripted
        return [Move(right_answer(question), tapped=True) if knows else Move()]

    def work_through(self, run: Run, now: datetime) -> datetime:
        """Returns when they finish."""
        while puzzle := current_puzzle(run, self.rng):
            for move in self.moves(puzzle.question, hints=run.hints):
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
