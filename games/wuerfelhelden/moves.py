"""What can be done on a turn, and how a move is stored."""

from dataclasses import dataclass
from typing import Any

from games.chance import IllegalMove


@dataclass(frozen=True)
class Roll:
    """The first roll of a turn, with every die in play."""


@dataclass(frozen=True)
class Reroll:
    """Roll some dice again. Positions count from 0 in `State.roll`, in any order."""

    positions: tuple[int, ...]


@dataclass(frozen=True)
class Keep:
    """Let the faces act, and end the turn."""


@dataclass(frozen=True)
class Pass:
    """A teacher skips the turn of an absent player. No dice act, even if some were rolled."""


Move = Roll | Reroll | Keep | Pass


def move_to_json(move: Move) -> dict[str, Any]:
    match move:
        case Roll():
            return {"type": "roll"}
        case Reroll(positions):
            return {"type": "reroll", "positions": list(positions)}
        case Keep():
            return {"type": "keep"}
        case Pass():
            return {"type": "pass"}


def move_from_json(data: object) -> Move:
    match data:
        case {"type": "roll"}:
            return Roll()
        # Not isinstance: it would take true and false for positions.
        case {"type": "reroll", "positions": list(found)} if all(type(p) is int for p in found):
            return Reroll(tuple(found))
        case {"type": "keep"}:
            return Keep()
        case {"type": "pass"}:
            return Pass()
    raise IllegalMove("this is not a move")
