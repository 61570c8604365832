"""Seats the rules of Würfelhelden at a table."""

import random
from collections.abc import Mapping, Sequence

from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.chance import Chance, IllegalMove
from games.models import Table
from games.tables.game import Badge, Game, Json, Scene, SeatProgress
from games.tables.options import Options
from games.tables.wuerfelhelden import screen, story
from games.wuerfelhelden import rules
from games.wuerfelhelden.computer import Level, choose
from games.wuerfelhelden.moves import Keep, Pass, Reroll, Roll, move_from_json, move_to_json
from games.wuerfelhelden.state import State

# Seconds for which a computer player lets each thing be seen.
SHOW_ROLL = 0.7
SHOW_RESULT = 1.0
SHOW_CATCH = 1.9


class Wuerfelhelden(Game[State]):
    title = _("Würfelhelden")
    tagline = _("Catch the villains")
    picture = "art/villains/1.svg"
    goal_picture = "art/chest.svg"
    levels = {Level.EASY.value: _("Easy"), Level.STRONG.value: _("Strong")}
    template = "games/wuerfelhelden/table.html"
    head_template = "games/wuerfelhelden/head.html"
    wall_head_template = "games/wuerfelhelden/wall_head.html"
    wall_picture_is_small = True

    def start(self, options: Options, players: int, chance: Chance) -> State:
        return rules.start(players=players, short=options.short, chance=chance)

    def dump(self, state: State) -> Json:
        return state.to_json()

    def load(self, data: Json) -> State:
        return State.from_json(data)

    def turn(self, state: State) -> int | None:
        return None if state.over else state.seat

    def winners(self, state: State) -> Sequence[int]:
        return state.winners

    def read_move(self, state: State, form: QueryDict, seconds: float) -> Json:
        marked, positions = form.getlist("die"), {str(p): p for p in range(len(state.roll))}
        match form.get("move"):
            case "roll":
                return move_to_json(Roll())
            case "keep":
                return move_to_json(Keep())
            case "reroll" if set(marked) <= positions.keys():
                return move_to_json(Reroll(tuple(positions[die] for die in marked)))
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
        if state.roll:
            return SHOW_ROLL
        return SHOW_CATCH if state.last_turn and state.last_turn.catch else SHOW_RESULT

    def context(self, scene: Scene[State]) -> Mapping[str, object]:
        return screen.context(scene)

    def wall_picture(self, table: Table, state: State) -> str:
        return screen.wall_poster(state)

    def announcement(self, scene: Scene[State]) -> str:
        return story.announcement(scene)

    def progress(self, state: State) -> Sequence[SeatProgress]:
        """The bars fill up as the posters run out."""
        coins = [player.coins for player in state.players]
        goal = max(max(coins) + sum(poster.worth for poster in state.posters), 1)
        return [
            SeatProgress(count, goal, story.coins(count), _badges(state, seat))
            for seat, count in enumerate(coins)
        ]


def _badges(state: State, seat: int) -> list[Badge]:
    coins = Badge("art/faces/coin.svg", gettext("Coins:"), state.players[seat].coins)
    if state.over or not state.lead or state.lead.seat != seat:
        return [coins]
    return [Badge("art/faces/swords2.svg", gettext("Most swords:"), state.lead.swords), coins]
