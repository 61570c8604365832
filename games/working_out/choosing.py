"""Chooses the way for a calculation and a pupil."""

from collections.abc import Iterable

from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from games.arithmetic.messages import gettext_noop, say
from games.working_out.products import multiplying, multiplying_from_neighbours
from games.working_out.quotients import dividing, dividing_from_neighbours
from games.working_out.sums import adding, taking_away
from games.working_out.way import Strategy, WorkedWay, over, plus, times

Known = Iterable[Fact | str]

_BY_ZERO = say(gettext_noop("Nobody can make groups of 0. Try another step."))
_BELOW_ZERO = gettext_noop("%(right)s is more than %(left)s. Put the bigger number first.")


def way_for(fact: Fact, known: Known = ()) -> WorkedWay:
    """For any two numbers from 0 up. It starts from one of the `known` facts if a way does."""
    left, right = fact.left, fact.right
    match fact.operation:
        case Operation.ADD:
            ways = [*adding(left, right)]
            choices = ways
        case Operation.SUBTRACT if right > left:
            return WorkedWay(
                Strategy.NO_WHOLE_RESULT, (), None, say(_BELOW_ZERO, left=left, right=right)
            )
        case Operation.SUBTRACT:
            ways = [*taking_away(left, right)]
            choices = ways
        case Operation.MULTIPLY:
            ways = [*multiplying(left, right)]
            choices = [*ways, *multiplying_from_neighbours(left, right)]
        case Operation.DIVIDE if right == 0:
            return WorkedWay(Strategy.NO_WHOLE_RESULT, (), None, _BY_ZERO)
        case Operation.DIVIDE:
            ways = [*dividing(left, right)]
            choices = [*dividing_from_neighbours(left, right), *ways]
    if len(choices) > 1:
        names = set(map(str, known))
        for way in choices:
            if not names.isdisjoint(map(str, _same_as(way.tasks[0].fact))):
                return way
    return ways[0]


def _same_as(fact: Fact) -> list[Fact]:
    """Knowing any of these is knowing the fact."""
    left, right = fact.left, fact.right
    if fact.operation is Operation.MULTIPLY:
        return [fact, times(right, left), over(left * right, left), over(left * right, right)]
    if fact.operation is Operation.ADD:
        doubles = [times(2, left), times(left, 2)] if left == right else []
        return [fact, plus(right, left), *doubles]
    return [fact]
