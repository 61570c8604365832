"""Finds the re-roll with the highest expected value.

Nine dice can lie in 68,600 ways, too many to search two rolls deep within a request. So every
choice of dice is valued under a few fixed plans for the roll after it, and the best pair wins.
The plan is then forgotten: the last re-roll is chosen afresh.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter, mul

from games.wuerfelhelden.dice import Colour, Die, Face
from games.wuerfelhelden.odds import Plan, face_odds, sword_odds
from games.wuerfelhelden.stakes import FaceWorths, face_worths, sword_worths
from games.wuerfelhelden.state import State

_GAINS = frozenset({Face.GAIN_YELLOW, Face.GAIN_RED})
PLANS: tuple[Plan, ...] = (_GAINS | {Face.SWORDS2, Face.SWORDS3}, _GAINS | {Face.COIN})

# Dice to re-roll (positions, colours), swords kept, the worth of the faces taken one by one, and
# the coins to expect if no die ends on a sword. A plain tuple, as this is the inner loop.
_Choice = tuple[tuple[int, ...], tuple[Colour, ...], int, float, float]
_NO_DICE: _Choice = ((), (), 0, 0.0, 0.0)


def best_reroll(state: State) -> tuple[int, ...]:
    """The positions to roll again; none if the roll is best kept."""
    return tuple(sorted(max(_valued_choices(state), key=itemgetter(0))[1]))


def _valued_choices(state: State) -> Iterator[tuple[float, tuple[int, ...]]]:
    by_swords, by_face = sword_worths(state), face_worths(state)
    groups, rolls = _groups(state.roll), state.rolls_left
    # With one roll left there is nothing to plan, and all plans give the same odds.
    for plan in PLANS if rolls > 1 else PLANS[:1]:
        choices = [_NO_DICE]
        for group in groups:
            dice = [_keep_or_roll(p, state.roll[p], by_face[p], plan, rolls) for p in group]
            choices = _combined(choices, _first_few(dice))
        for positions, colours, swords, worth, coins in choices:
            odds = sword_odds(colours, plan, rolls)
            doubling = 0.0 if swords else odds[0] * coins
            yield worth + doubling + sum(map(mul, odds, by_swords[swords:])), positions


def _groups(roll: tuple[Die, ...]) -> list[list[int]]:
    """Positions of like dice, the least valuable first: fewer swords, or a later gain face."""
    groups = defaultdict(list)
    for position, die in enumerate(roll):
        groups[die.colour, None if die.face.swords else die.face].append(position)
    return [sorted(group, key=lambda p: (roll[p].face.swords, -p)) for group in groups.values()]


def _keep_or_roll(
    position: int, die: Die, worths: FaceWorths, plan: Plan, rolls: int
) -> tuple[_Choice, _Choice]:
    worth = sum(odds * worths.get(face, 0.0) for face, odds in face_odds(die.colour, plan, rolls))
    return (
        ((), (), die.face.swords, worths.get(die.face, 0.0), float(die.face is Face.COIN)),
        ((position,), (die.colour,), 0, worth, _coin_if_no_sword(die.colour, plan, rolls)),
    )


def _first_few(dice: list[tuple[_Choice, _Choice]]) -> list[_Choice]:
    """Re-rolling none of a group, the first, the first two… Any other pick is no better."""
    choices = [_NO_DICE]
    for kept, rolled in dice:
        choices = _combined(choices, [kept]) + _combined(choices[-1:], [rolled])
    return choices


def _combined(these: list[_Choice], those: list[_Choice]) -> list[_Choice]:
    return [
        (a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4])
        for a in these
        for b in those
    ]


@lru_cache(maxsize=32)
def _coin_if_no_sword(colour: Colour, plan: Plan, rolls: int) -> float:
    odds = {face: chance for face, chance in face_odds(colour, plan, rolls) if not face.swords}
    return odds[Face.COIN] / sum(odds.values())
