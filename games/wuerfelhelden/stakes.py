"""What faces and swords are worth to the player at turn, in coins. These are estimates."""

from functools import lru_cache
from math import prod
from operator import mul

from games.wuerfelhelden.dice import Face, Pool
from games.wuerfelhelden.odds import MOST_SWORDS, at_most, sword_odds
from games.wuerfelhelden.state import ROLLS_PER_TURN, State

FaceWorths = dict[Face, float]

# Whoever wants the lead is taken to go for swords like this.
HUNT = frozenset({Face.SWORDS2, Face.SWORDS3})

# One more die in play pays on later turns, so it is worth less as the posters run out.
DIE_WORTH_PER_POSTER = 1.0
DIE_WORTH_AT_MOST = 3.0

# A lead that holds wins the poster and keeps it from the others. At 1 the player is a little
# stronger, but it outbids by a hair so often that a game for two takes 30 rounds.
CATCH_WEIGHT = 2.0


def face_worths(state: State) -> list[FaceWorths]:
    """For each die of the roll, what its faces are worth alone. Swords count only as a total."""
    posters_to_come = 0 if state.is_last_round else len(state.posters)
    die_worth = min(DIE_WORTH_AT_MOST, DIE_WORTH_PER_POSTER * posters_to_come)
    faces, stock = [die.face for die in state.roll], state.player.stock
    worths = [{Face.COIN: 1.0, Face.CROSS: -die_worth} for _ in faces]
    for gain, left in (Face.GAIN_YELLOW, stock.yellow), (Face.GAIN_RED, stock.red):
        for position, face in enumerate(faces):
            # Gain faces already showing have the first claim on the stock, from left to right.
            ahead = faces[:position] if face is gain else faces
            if ahead.count(gain) < left:
                worths[position][gain] = die_worth
    return worths


def sword_worths(state: State) -> list[float]:
    """Ending the turn on 0, 1, 2, … swords, against leaving the lead to the others."""
    lead, worth = state.lead, state.posters[0].worth
    holds = _holds(_challengers(state, before=state.seat))
    # In the last round a new lead comes too late: a catch needs a further turn.
    prize = 0.0 if state.is_last_round else CATCH_WEIGHT * worth
    if lead and lead.seat == state.seat:
        return [0.0] + [prize * odds for odds in holds[1:]]
    if state.duel:
        prize *= _second_hold(state, state.seat)
    to_beat = lead.swords if lead else 0
    denied = worth * _threat(state)
    return [prize * odds + denied if swords > to_beat else 0.0 for swords, odds in enumerate(holds)]


def _threat(state: State) -> float:
    """The share of the poster by which the leader stands to pull ahead, unless outbid now."""
    lead, seats = state.lead, len(state.players)
    if not lead:
        return 0.0
    plays_again = (lead.seat - state.starter) % seats > (state.seat - state.starter) % seats
    if state.is_last_round and not plays_again:
        return 0.0
    if not state.duel:
        return _holds(_challengers(state, before=lead.seat))[lead.swords] / (seats - 1)
    if lead.survived:
        return 1.0
    return 0.0 if state.is_last_round else _second_hold(state, lead.seat)


def _challengers(state: State, *, before: int) -> tuple[Pool, ...]:
    """The dice of those who play after this turn and before that seat's next one."""
    seats = len(state.players)
    steps = range(1, (before - state.seat) % seats or seats)
    return tuple(state.players[(state.seat + step) % seats].in_play for step in steps)


@lru_cache(maxsize=1024)
def _holds(challengers: tuple[Pool, ...]) -> tuple[float, ...]:
    """For each count, how likely it is that no challenger beats it."""
    fails = [at_most(pool.colours, HUNT, ROLLS_PER_TURN) for pool in challengers]
    return tuple(prod(odds[swords] for odds in fails) for swords in range(MOST_SWORDS + 1))


def _second_hold(state: State, seat: int) -> float:
    """Two players: how likely a count rolled in the middle turn is to stand."""
    counts = sword_odds(state.players[seat].in_play.colours, HUNT, ROLLS_PER_TURN)
    holds = _holds((state.players[1 - seat].in_play,))
    odds: float = sum(map(mul, counts[1:], holds[1:]))
    return odds
