"""Spares the tests certifying the same pool of questions again and again."""

from functools import cache
from uuid import UUID

from practice.exercises.mixes import Part

_gather = cache(Part.gather)


def remembering_gather():
    """Stands in for `Part.gather` during one test, and gives real pools.

    A drill's random id seeds its pool. Here such ids count as 1, 2, 3 in the order in which
    they come, so two drills still differ, and the next test's drills find their pools made.
    """
    numbers = {}

    def gather(part, *, seed, limit):
        if isinstance(seed, int) and seed > 2**64 and UUID(int=seed).version == 4:
            seed = numbers.setdefault(seed, len(numbers) + 1)
        return _gather(part, seed=seed, limit=limit)

    return gather
