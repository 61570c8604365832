"""Exact odds for dice that are each re-rolled by a fixed plan."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate

from games.wuerfelhelden.dice import ALL_DICE, FACES, Colour, Face

MOST_SWORDS = 3 * ALL_DICE.total

# The faces at which a die is left alone while rolls remain.
Plan = frozenset[Face]


@lru_cache(maxsize=128)
def face_odds(colour: Colour, plan: Plan, rolls: int) -> tuple[tuple[Face, float], ...]:
    """How likely a die is to end on each face, with up to `rolls` rolls."""
    once = {face: count / len(FACES[colour]) for face, count in Counter(FACES[colour]).items()}
    again = sum(odds for face, odds in once.items() if face not in plan)
    reached = [again**earlier for earlier in range(rolls)]
    return tuple(
        (face, odds * (sum(reached) if face in plan else reached[-1]))
        for face, odds in once.items()
    )


@lru_cache(maxsize=2048)
def sword_odds(colours: tuple[Colour, ...], plan: Plan, rolls: int) -> tuple[float, ...]:
    """How likely these dice are to end on 0, 1, 2, … swords in all."""
    if not colours:
        return (1.0,)
    others = sword_odds(colours[1:], plan, rolls)
    totals = [0.0] * (len(others) + 3)
    for face, odds in face_odds(colours[0], plan, rolls):
        for total, other_odds in enumerate(others, start=face.swords):
            totals[total] += odds * other_odds
    return tuple(totals)


@lru_cache(maxsize=256)
def at_most(colours: tuple[Colour, ...], plan: Plan, rolls: int) -> tuple[float, ...]:
    """For each count up to MOST_SWORDS, how likely these dice are not to beat it."""
    odds = tuple(accumulate(sword_odds(colours, plan, rolls)))
    return odds + (1.0,) * (MOST_SWORDS + 1 - len(odds))
