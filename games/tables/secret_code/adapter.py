"""Seats the rules of Secret Code at a table."""

import random
from collections.abc import Mapping, Sequence

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.arithmetic.calculation import read_operations
from games.chance import Chance, IllegalMove
from games.models import Table
from games.secret_code import rules
from games.secret_code.computer import Level, choose
from games.secret_code.house_rules import HouseRules, Variant, VaultStaysShut
from games.secret_code.moves import Pass, RaceAnswer, Roll, move_from_json, move_to_json
from games.secret_code.race import ANSWERS
from games.secret_code.state import State
from games.tables.game import Game, Json, Scene, SeatProgress
from games.tables.options import Options
from games.tables.secret_code import drawing, screen, story
from games.tables.secret_code.museum import Museum
from games.templatetags.arithmetic import in_class_signs

# Seconds for which a computer player lets each thing be seen. At most five dice are spent before
# its last move, so a turn takes under four seconds.
GLANCE = 0.8
LOOK_AT_ROLL = 0.8
DIE_SPENT = 0.45


class SecretCode(Game[State]):
    title = _("Secret Code")
    tagline = _("Race to the mask")
    picture = goal_picture = "art/mask.svg"
    lasers = True
    levels = {
        Level.EASY.value: _("Easy"),
        Level.MEDIUM.value: _("Medium"),
        Level.STRONG.value: _("Strong"),
    }
    template = "games/secret_code/table.html"
    head_template = "games/secret_code/head.html"
    wall_head_template = "games/secret_code/wall_head.html"
    notes_template = "games/secret_code/_steps.html"

    def objection(self, options: Options) -> str | None:
        try:
            _house_rules(options)
        except VaultStaysShut:
            return in_class_signs(gettext("Allow + or ×. Without them nobody can crack the 20."))
        return None

    def start(self, options: Options, players: int, chance: Chance) -> State:
        return rules.start(players=players, rules=_house_rules(options), chance=chance)

    def dump(self, state: State) -> Json:
        return state.to_json()

    def load(self, data: Json) -> State:
        return State.from_json(data)

    def turn(self, state: State) -> int | None:
        return None if state.over else state.seat

    def winners(self, state: State) -> Sequence[int]:
        return state.winners

    def read_move(self, state: State, form: QueryDict, seconds: float) -> Json:
        """Cracking and giving up are attempts, so they have views of their own."""
        if form.get("move") == "roll":
            return move_to_json(Roll())
        if (number := form.get("number", "")) in map(str, ANSWERS):
            return move_to_json(RaceAnswer(int(number), max(round(seconds * 1000), 0)))
        raise IllegalMove("this is not a move")

    def apply(self, state: State, move: Json, chance: Chance) -> State:
        return rules.apply(state, move_from_json(move), chance)

    def skip(self, state: State, chance: Chance) -> State:
        return rules.apply(state, Pass(), chance)

    def last_round(self, state: State) -> State:
        return rules.last_round(state)

    def computer_move(self, state: State, level: str, rng: random.Random) -> Json:
        return move_to_json(choose(state, Level(level), rng))

    def computer_delay(self, state: State) -> float:
        if not state.roll:
            return GLANCE
        return DIE_SPENT * len(state.turn[-1].spent) if state.turn else LOOK_AT_ROLL

    def context(self, scene: Scene[State]) -> Mapping[str, object]:
        return screen.context(scene)

    def notes_context(self, table: Table, state: State) -> Mapping[str, object]:
        return screen.steps(table, state)

    def wall_picture(self, table: Table, state: State) -> str:
        pieces = drawing.pieces(Museum(state, list(table.seats.all())), table.uid)
        return render_to_string("games/secret_code/_museum.html", pieces)

    def announcement(self, scene: Scene[State]) -> str:
        return story.announcement(scene)

    def progress(self, state: State) -> Sequence[SeatProgress]:
        goal = len(state.course)
        return [SeatProgress(len(route), goal, f"{len(route)} / {goal}") for route in state.routes]


def _house_rules(options: Options) -> HouseRules:
    return HouseRules(
        board="short" if options.short else "full",
        variants=frozenset(map(Variant, options.variants)),
        operations=read_operations(options.operations),
        faces=options.faces,
        race=options.race,
    )
