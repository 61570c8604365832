"""Times the solver on every puzzle of the standard game: python -m bench.solver"""

import sys
import time
from collections.abc import Callable
from functools import cache
from itertools import combinations, combinations_with_replacement

from games.arithmetic import solver

Roll = tuple[int, ...]
PUZZLES = [
    (roll, code)
    for size in range(1, 7)
    for roll in combinations_with_replacement(range(1, 10), size)
    for code in range(1, 21)
]


@cache
def values(numbers: Roll) -> frozenset[int]:
    """The textbook search: all that these numbers make together, from each split in two."""
    if len(numbers) == 1:
        return frozenset(numbers)
    splits = set()
    for mask in range(1, 2 ** (len(numbers) - 1)):
        one = tuple(n for place, n in enumerate(numbers) if mask >> place & 1)
        other = tuple(n for place, n in enumerate(numbers) if not mask >> place & 1)
        splits.add((min(one, other), max(one, other)))
    found = set()
    for one, other in splits:
        for a in values(one):
            for b in values(other):
                found.update((a + b, abs(a - b), a * b))
                if b and a % b == 0:
                    found.add(a // b)
                if a and b % a == 0:
                    found.add(b // a)
    return frozenset(found)


@cache
def table(roll: Roll) -> dict[int, int]:
    """The fewest dice for every code, worked out once for each roll."""
    fewest: dict[int, int] = {}
    for size in range(len(roll), 0, -1):
        for numbers in set(combinations(roll, size)):
            fewest.update(dict.fromkeys(values(numbers).intersection(range(1, 21)), size))
    return fewest


def plain_search(roll: Roll, code: int) -> int | None:
    return table(roll).get(code)


def early_stop(roll: Roll, code: int) -> int | None:
    for size in range(1, len(roll) + 1):
        for numbers in combinations(roll, size):
            if code in values(numbers):
                return size
    return None


def solve(roll: Roll, code: int) -> int | None:
    solution = solver.solve(roll, code)
    return None if solution is None else len(solution.dice)


def timed(search: Callable[[Roll, int], int | None]) -> tuple[float, list[int | None]]:
    values.cache_clear()
    table.cache_clear()
    solver.forget()
    start = time.process_time()
    answers = [search(roll, code) for roll, code in PUZZLES]
    return time.process_time() - start, answers


def main() -> None:
    print(f"{len(PUZZLES):,} puzzles from cold caches, in seconds of processor time")
    ours, expected = timed(solve)
    print(f"{ours:7.2f}  solve, which also builds the simplest way")
    rivals = {
        "plain memoised search, count only": plain_search,
        "the same, stopping at the first selection that works": early_stop,
    }
    for name, search in rivals.items():
        seconds, answers = timed(search)
        if answers != expected:
            sys.exit(f"solve disagrees with: {name}")
        print(f"{seconds:7.2f}  {name}: {seconds / ours:.1f} times as long")
    print("All agree on the fewest dice.")


if __name__ == "__main__":
    main()
