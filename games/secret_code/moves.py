"""What can be done on a turn, and how a move is stored."""

from dataclasses import asdict, dataclass
from typing import Any

from games.chance import IllegalMove


@dataclass(frozen=True)
class Roll:
    """Opens a turn: rolls the six dice, or in the race asks the first question."""


@dataclass(frozen=True)
class Crack:
    """At a fork the calculation chooses the path. `lane` decides between equal codes."""

    answer: str
    lane: int = 0


@dataclass(frozen=True)
class GiveUp:
    """Ends the turn, whether or not there was a way."""


@dataclass(frozen=True)
class RaceAnswer:
    number: int
    milliseconds: int  # taken to answer, by the server's clock


@dataclass(frozen=True)
class Pass:
    """A teacher skips the turn of an absent player."""


Move = Roll | Crack | GiveUp | RaceAnswer | Pass

_TYPES = {Roll: "roll", Crack: "crack", GiveUp: "give-up", RaceAnswer: "race", Pass: "pass"}


def move_to_json(move: Move) -> dict[str, Any]:
    return {"type": _TYPES[type(move)], **asdict(move)}


def move_from_json(data: object) -> Move:
    match data:
        case {"type": "roll"}:
            return Roll()
        case {"type": "crack", "answer": str(answer), "lane": int(lane)}:
            return Crack(answer, lane)
        case {"type": "give-up"}:
            return GiveUp()
        case {"type": "race", "number": int(number), "milliseconds": int(milliseconds)}:
            return RaceAnswer(number, milliseconds)
        case {"type": "pass"}:
            return Pass()
    raise IllegalMove("this is not a move")
