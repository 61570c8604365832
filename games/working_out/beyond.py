"""Ways through zero and with equal parts, for questions whose pad has a key for such steps."""

from fractions import Fraction

from games.arithmetic.calculation import Operation, Step, is_whole
from games.arithmetic.messages import gettext_noop, say
from games.working_out.way import (
    Diagram,
    Look,
    Portion,
    Shape,
    Strategy,
    Task,
    WorkedWay,
    minus,
    over,
    plus,
    times,
)

# More bars, or more parts of one, cannot be told apart on a phone.
MOST_BARS = 12

_TO_ZERO = gettext_noop("Jump %(first)s to reach 0. How much of the %(whole)s is left?")
_ON_BELOW = say(gettext_noop("Jump the rest, below 0. Use the minus key."))
_ON_ABOVE = say(gettext_noop("Jump the rest, above 0. Where do you land?"))
_FURTHER = say(gettext_noop("You go further below 0. How far from 0 are you now?"))
_NEARER = say(gettext_noop("You come nearer to 0. How far from 0 are you now?"))
_STILL_BELOW = say(gettext_noop("You are still below 0. Use the minus key."))
_HOW_FAR = gettext_noop("How far is it from %(low)s up to %(high)s? Add the two jumps.")
_SHARE = say(gettext_noop("Top number: the dark parts. Bottom number: the parts in one bar."))
_ONE_PART = gettext_noop("Cut %(whole)s into %(parts)s equal parts. How much is one part?")
_PARTS = gettext_noop("Now take %(count)s of those parts.")
_FIT = gettext_noop("Each whole has %(parts)s parts. How many parts are there in all?")


def way_beyond(step: Step) -> WorkedWay | None:
    """None for a step of whole numbers, and for any that we have no picture of."""
    left, operation, right = step.left, step.operation, step.right
    if operation.goes_first:
        return _with_parts(step) if min(left, right) > 0 else None
    if not (isinstance(left, int) and isinstance(right, int)) or 0 in (left, right):
        return None
    if right < 0 < left:
        return _gap(right, left) if operation is Operation.SUBTRACT else _jump(right, left)
    if right < 0:
        return None
    return _jump(left, right if operation is Operation.ADD else -right)


def _jump(start: int, jump: int) -> WorkedWay | None:
    end = start + jump
    if min(start, end) >= 0 or end == 0:
        return None
    onward = Task(minus(0, -end), _ON_BELOW) if end < 0 else Task(plus(0, end), _ON_ABOVE)
    if start * end < 0:
        words = say(_TO_ZERO, first=abs(start), whole=abs(jump))
        tasks = (Task(minus(abs(jump), abs(start)), words), onward)
        rest = Portion(end, Look.SECOND, (0, 1), worth=1, hidden_until=0)
        parts: tuple[Portion, ...] = (Portion(-start, Look.FIRST, (0,)), rest)
    else:
        away = Task(plus(-start, -jump), _FURTHER)
        first = away if jump < 0 else Task(minus(-start, jump), _NEARER)
        tasks = (first, Task(onward.fact, _STILL_BELOW))
        parts = (Portion(jump, Look.FIRST, (0, 1), worth=1),)
    return WorkedWay(Strategy.THROUGH_ZERO, tasks, Diagram(Shape.NUMBER_LINE, start, parts))


def _gap(low: int, high: int) -> WorkedWay:
    task = Task(plus(-low, high), say(_HOW_FAR, low=low, high=high))
    parts = (Portion(-low, Look.FIRST, (0,)), Portion(high, Look.SECOND, (0,)))
    return WorkedWay(Strategy.THROUGH_ZERO, (task,), Diagram(Shape.NUMBER_LINE, low, parts))


def _with_parts(step: Step) -> WorkedWay | None:
    tasks: tuple[Task, ...]
    match step.left, step.operation, step.right:
        case (int(bars), Operation.DIVIDE, int(parts)) if bars % parts:
            tasks = (Task(over(bars, parts), _SHARE),)
            picture = Diagram(Shape.CUT_BARS, parts, (Portion(1, Look.FIRST, (0,)),), bars)
        case (int(bars), Operation.DIVIDE, Fraction(numerator=1, denominator=parts)):
            tasks = (Task(times(bars, parts), say(_FIT, parts=parts)),)
            picture = Diagram(Shape.CUT_BARS, parts, (Portion(parts, Look.FIRST, (0,)),), bars)
        case (Fraction() as share, Operation.MULTIPLY, int(whole)) | (
            int(whole),
            Operation.MULTIPLY,
            Fraction() as share,
        ) if is_whole(share * whole):
            bars, parts = share.numerator, share.denominator
            one = Task(over(whole, parts), say(_ONE_PART, whole=whole, parts=parts))
            several = Task(times(bars, whole // parts), say(_PARTS, count=bars))
            tasks = (one, several) if bars > 1 else (one,)
            taken = Portion(bars, Look.SECOND, (len(tasks) - 1,), worth=len(tasks) - 1)
            picture = Diagram(Shape.PARTS_OF, parts, (taken,), whole)
        case _:
            return None
    return WorkedWay(
        Strategy.EQUAL_PARTS, tasks, picture if max(bars, parts) <= MOST_BARS else None
    )
