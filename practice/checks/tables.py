"""The tables check: which facts it asks, and whose word counts on the time. No database."""

import random
from collections import Counter
from collections.abc import Sequence

from games.arithmetic.calculation import Operation
from games.arithmetic.facts import TABLES, Fact
from practice.exercises.question import Question

# How many facts each table leads.
SHARES = Counter({2: 1, 3: 2, 4: 2, 5: 2, 6: 3, 7: 3, 8: 3, 9: 3, 10: 1, 11: 2, 12: 3})
LENGTH = SHARES.total()
SECONDS, GAP = 6, 3
# So many right answers that the network held up are replaced. Any other fact uses up its place,
# or a pupil could reload past those that they do not know.
SPARE = 5
# The most that the network may take, there and back, for the tablet's clock to be believed.
SLOWEST_NETWORK = 20
# A tablet's timer may fire a little late.
_GRACE = 0.5


def next_fact(counted: Sequence[Fact], dropped: Sequence[Fact], rng: random.Random) -> Question:
    """Never one that was shown before, either way round."""
    shown = {frozenset({fact.left, fact.right}) for fact in (*counted, *dropped)}
    wanted = list((SHARES - Counter(fact.left for fact in counted)).elements())
    fresh = [(a, b) for a in TABLES for b in TABLES if frozenset({a, b}) not in shown]
    rng.shuffle(wanted)
    rng.shuffle(fresh)
    left, right = next((pair for table in wanted for pair in fresh if pair[0] == table), fresh[0])
    fact = Fact(left, Operation.MULTIPLY, right)
    return Question(
        kind="hidden_code",
        dice=(left, right),
        code=left * right,
        operations=frozenset({Operation.MULTIPLY}),
        fewest=2,
        tiles=True,
        fact=fact,
        details={"line": str(fact)},
    )


def thinking_time(claimed: float | None, on_server: float) -> float | None:
    """The tablet's figure, within what the server saw. None if the two are too far apart."""
    seconds = on_server if claimed is None else min(claimed, on_server)
    return seconds if on_server - seconds <= SLOWEST_NETWORK else None


def in_time(seconds: float) -> bool:
    return seconds <= SECONDS + _GRACE
