"""A game at one moment, and its stored form. Seats count from 0."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self

from games.wuerfelhelden.dice import ALL_DICE, WHITE_DICE, Colour, Die, Face, Pool

FORMAT = 1
ROLLS_PER_TURN = 3


@dataclass(frozen=True)
class Poster:
    villain: int  # which picture it shows; the rules ignore it
    worth: int


@dataclass(frozen=True)
class Player:
    coins: int = 0
    in_play: Pool = WHITE_DICE  # with those that lie at the posters
    caught: tuple[Poster, ...] = ()

    @property
    def stock(self) -> Pool:
        return ALL_DICE - self.in_play


@dataclass(frozen=True)
class Lead:
    """The swords to beat."""

    seat: int
    swords: int
    dice: tuple[Die, ...] = ()  # at the posters; with two players none stay there
    survived: int = 0  # turns of the opponent got through; counted with two players only


@dataclass(frozen=True)
class Catch:
    seat: int
    poster: Poster


class LeadOutcome(StrEnum):
    """What a turn did to the lead."""

    TAKEN = "taken"  # nobody led
    OUTBID = "outbid"  # more swords than the leader
    TIED = "tied"  # as many, which is not enough
    TOO_FEW = "too-few"
    NO_SWORDS = "no-swords"
    RENEWED = "renewed"  # two players, middle turn: the new count replaces the old
    LOST = "lost"  # two players, middle turn: no sword, so nobody leads
    SKIPPED = "skipped"


@dataclass(frozen=True)
class TurnReport:
    """What the dice of one turn did, and why."""

    seat: int
    dice: tuple[Die, ...]
    coin_faces: int
    doubled: bool
    coins: int  # paid by the dice, without any poster
    gained: Pool
    out_of_stock: Pool  # gain faces that found no die
    lost: Pool
    swords: int
    to_beat: int  # 0 if nobody led; in a middle turn, the player's own old count
    to_beat_seat: int | None
    lead: LeadOutcome
    catch: Catch | None = None  # made by the next player as the turn passed


@dataclass(frozen=True)
class State:
    players: tuple[Player, ...]
    posters: tuple[Poster, ...]  # top first
    starter: int
    seat: int
    round: int = 1
    roll: tuple[Die, ...] = ()  # empty until the first roll of a turn
    rolls_left: int = ROLLS_PER_TURN
    lead: Lead | None = None
    last_turn: TurnReport | None = None
    is_last_round: bool = False
    over: bool = False

    @property
    def player(self) -> Player:
        """The player whose turn it is."""
        return self.players[self.seat]

    @property
    def duel(self) -> bool:
        """Whether the rules for two players apply."""
        return len(self.players) == 2

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        most = max(player.coins for player in self.players)
        return tuple(seat for seat, player in enumerate(self.players) if player.coins == most)

    def to_json(self) -> dict[str, Any]:
        # Through text, so that tuples and enums become the lists and strings a database returns.
        return {"format": FORMAT, **json.loads(json.dumps(asdict(self)))}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        if data.get("format") != FORMAT:
            raise ValueError(
                f"the game is stored in format {data.get('format')}; this version reads {FORMAT}"
            )
        return cls(
            players=tuple(map(_player, data["players"])),
            posters=_posters(data["posters"]),
            starter=data["starter"],
            seat=data["seat"],
            round=data["round"],
            roll=_dice(data["roll"]),
            rolls_left=data["rolls_left"],
            lead=_lead(data["lead"]) if data["lead"] else None,
            last_turn=_report(data["last_turn"]) if data["last_turn"] else None,
            is_last_round=data["is_last_round"],
            over=data["over"],
        )


def _dice(data: list[dict[str, str]]) -> tuple[Die, ...]:
    return tuple(Die(Colour(die["colour"]), Face(die["face"])) for die in data)


def _posters(data: list[dict[str, int]]) -> tuple[Poster, ...]:
    return tuple(Poster(**poster) for poster in data)


def _player(data: dict[str, Any]) -> Player:
    return Player(data["coins"], Pool(**data["in_play"]), _posters(data["caught"]))


def _lead(data: dict[str, Any]) -> Lead:
    return Lead(data["seat"], data["swords"], _dice(data["dice"]), data["survived"])


def _report(data: dict[str, Any]) -> TurnReport:
    catch = data["catch"]
    return TurnReport(
        seat=data["seat"],
        dice=_dice(data["dice"]),
        coin_faces=data["coin_faces"],
        doubled=data["doubled"],
        coins=data["coins"],
        gained=Pool(**data["gained"]),
        out_of_stock=Pool(**data["out_of_stock"]),
        lost=Pool(**data["lost"]),
        swords=data["swords"],
        to_beat=data["to_beat"],
        to_beat_seat=data["to_beat_seat"],
        lead=LeadOutcome(data["lead"]),
        catch=Catch(catch["seat"], Poster(**catch["poster"])) if catch else None,
    )
