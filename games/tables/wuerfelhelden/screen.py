"""The game's state, arranged for templates/games/wuerfelhelden/."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.models import Move, Seat
from games.tables.game import Scene
from games.tables.wuerfelhelden import story, teaching
from games.tables.wuerfelhelden.villains import VILLAINS, Villain
from games.wuerfelhelden.dice import Die
from games.wuerfelhelden.rules import TURNS_TO_SURVIVE
from games.wuerfelhelden.state import ROLLS_PER_TURN, Player, Poster, State


@dataclass(frozen=True)
class ShownDie:
    colour: str
    face: str
    name: str
    just_rolled: bool


@dataclass(frozen=True)
class ShownPoster:
    villain: Villain
    worth: int


@dataclass(frozen=True)
class Hero:
    seat: Seat
    player: Player
    caught: Sequence[ShownPoster]
    at_turn: bool
    leads: bool
    won: bool
    # What the turn that has just ended brought, a poster included.
    new_coins: int


def context(scene: Scene[State]) -> dict[str, object]:
    state, report = scene.state, scene.state.last_turn
    catch = report.catch if report and not state.roll else None
    rolls_made = ROLLS_PER_TURN - state.rolls_left
    shown: dict[str, object] = {
        "state": state,
        "headline": story.headline(scene),
        "heroes": [_hero(scene, seat) for seat in scene.seats],
        "posters": _posters(state.posters),
        "dice": _dice(state.roll, _just_rolled(scene)),
        "rolls": [made < rolls_made for made in range(ROLLS_PER_TURN)],
        "preview": story.preview(scene),
        "undecided": scene.my_turn and state.rolls_left > 0,
        "tip": teaching.tip_for(scene),
    }
    if lead := state.lead:
        shown["leader"] = scene.seats[lead.seat]
        shown["i_lead"] = list(scene.mine) == [scene.seats[lead.seat]]
        shown["lead_dice"] = _dice(lead.dice)
        shown["turns_to_catch"] = (
            TURNS_TO_SURVIVE - lead.survived
            if state.duel
            else (lead.seat - state.seat) % len(state.players)
        )
    if report:
        shown["last_seat"] = scene.seats[report.seat]
        shown["last_dice"] = _dice(report.dice)
        shown["last_result"] = story.result_of(report)
    if catch:
        shown["catch"] = _posters([catch.poster])[0]
        shown["catch_text"] = story.caught(scene, catch)
    return shown


def wall_poster(state: State) -> str:
    if state.over:
        return ""
    return _drawn_poster(state.posters[0], get_language())


@lru_cache(maxsize=256)
def _drawn_poster(poster: Poster, language: str) -> str:
    return render_to_string("games/wuerfelhelden/_poster.html", {"poster": _posters([poster])[0]})


def _hero(scene: Scene[State], seat: Seat) -> Hero:
    state, report, new_coins = scene.state, scene.state.last_turn, 0
    if report and not state.roll:
        if report.seat == seat.number:
            new_coins += report.coins
        if report.catch and report.catch.seat == seat.number:
            new_coins += report.catch.poster.worth
    player = state.players[seat.number]
    return Hero(
        seat=seat,
        player=player,
        caught=_posters(player.caught),
        at_turn=seat == scene.active,
        leads=state.lead is not None and state.lead.seat == seat.number,
        won=seat.number in state.winners,
        new_coins=new_coins,
    )


def _just_rolled(scene: Scene[State]) -> Container[int]:
    if scene.state.rolls_left >= ROLLS_PER_TURN - 1:
        return range(len(scene.state.roll))
    moves = scene.table.moves.filter(kind=Move.Kind.PLAY, version=scene.table.version - 1)
    return {position for move in moves for position in move.data.get("positions", ())}


def _dice(dice: Sequence[Die], just_rolled: Container[int] = ()) -> list[ShownDie]:
    return [
        ShownDie(die.colour, die.face, story.die_name(die), position in just_rolled)
        for position, die in enumerate(dice)
    ]


def _posters(posters: Sequence[Poster]) -> list[ShownPoster]:
    return [ShownPoster(VILLAINS[poster.villain], poster.worth) for poster in posters]
