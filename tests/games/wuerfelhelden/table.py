"""Short ways to set up a table. Faces are written 1 2 3 (swords), c (coin), g (gain), x."""

from dataclasses import replace

from games.chance import Scripted
from games.wuerfelhelden.dice import Pool
from games.wuerfelhelden.moves import Keep, Roll
from games.wuerfelhelden.rules import apply, start

NUMBERS = {"white": "123c.g", "yellow": "123cgx", "red": "123c.x"}
NINE = Pool(3, 3, 3)


def game(players=3, *, starter=0, short=False, dice=None):
    """A new game, in which the starter may have more dice in play."""
    state = start(players=players, short=short, chance=Scripted([starter + 1], [1] * 7))
    return with_player(state, starter, in_play=dice) if dice else state


def with_player(state, seat, **changes):
    players = list(state.players)
    players[seat] = replace(players[seat], **changes)
    return replace(state, players=tuple(players))


def rolled(state, faces):
    colours = state.player.in_play.colours
    numbers = [NUMBERS[c].index(face) + 1 for c, face in zip(colours, faces, strict=True)]
    return apply(state, Roll(), Scripted(numbers))


def turns(state, *rolls):
    """Plays one turn for each roll, keeping it at once."""
    for faces in rolls:
        state = apply(rolled(state, faces), Keep(), Scripted())
    return state


def showing(state):
    return "".join(
        str(die.face.swords or "") or {"coin": "c", "cross": "x"}.get(die.face, "g")
        for die in state.roll
    )
