"""Times the solver on every puzzle of the standard game: python -m bench.solver"""

import sys
import time
from collections.abc import Callable
from functools import cache
from itertools import combinations, combinations_with_replacement

from games.arithmetic import solver

Roll = tuple[int, ...]
Search = Callable[[Roll, int], int | None]
Way = int | tuple["Way", str, "Way"]
CODES = range(1, 21)
PUZZLES = [
    (roll, code)
    for size in range(1, 7)
    for roll in combinations_with_replacement(range(1, 10), size)
    for code in CODES
]
ROUNDS = 3
TARGET = 10


def splits(numbers: Roll) -> set[tuple[Roll, Roll]]:
    found = set()
    for mask in range(1, 2 ** (len(numbers) - 1)):
        one = tuple(n for place, n in enumerate(numbers) if mask >> place & 1)
        other = tuple(n for place, n in enumerate(numbers) if not mask >> place & 1)
        found.add((min(one, other), max(one, other)))
    return found


@cache
def values(numbers: Roll) -> frozenset[int]:
    """The textbook search: all that these numbers make together, from each split in two."""
    found = set(numbers if len(numbers) == 1 else ())
    for one, other in splits(numbers):
        for a in values(one):
            for b in values(other):
                found.update((a + b, abs(a - b), a * b))
                if b and a % b == 0:
                    found.add(a // b)
                if a and b % a == 0:
                    found.add(b // a)
    return frozenset(found)


@cache
def ways(numbers: Roll) -> dict[int, Way]:
    """The same, remembering one way to each value. It does not look for the simplest."""
    found: dict[int, Way] = {numbers[0]: numbers[0]} if len(numbers) == 1 else {}
    for one, other in splits(numbers):
        for first in ways(one).items():
            for second in ways(other).items():
                (a, left), (b, right) = (first, second) if first[0] > second[0] else (second, first)
                found[a + b] = left, "+", right
                found[a - b] = left, "-", right
                found[a * b] = left, "*", right
                if b and a % b == 0:
                    found[a // b] = left, "/", right
    return found


def listing(made: Callable[[Roll], frozenset[int] | dict[int, Way]]) -> Search:
    """Lists what each selection of a roll makes, once for all codes."""

    @cache
    def table(roll: Roll) -> dict[int, int]:
        fewest: dict[int, int] = {}
        for size in range(len(roll), 0, -1):
            for numbers in set(combinations(roll, size)):
                fewest.update(dict.fromkeys(filter(made(numbers).__contains__, CODES), size))
        return fewest

    return lambda roll, code: table(roll).get(code)


def stopping(made: Callable[[Roll], frozenset[int] | dict[int, Way]]) -> Search:
    """Stops at the first selection that works, and so hardly ever lists five or six dice."""

    def search(roll: Roll, code: int) -> int | None:
        for size in range(1, len(roll) + 1):
            for numbers in combinations(roll, size):
                if code in made(numbers):
                    return size
        return None

    return search


def solve(roll: Roll, code: int) -> int | None:
    solution = solver.solve(roll, code)
    return None if solution is None else len(solution.dice)


def timed(search: Search) -> tuple[float, list[int | None]]:
    values.cache_clear()
    ways.cache_clear()
    solver.forget()
    start = time.process_time()
    answers = [search(roll, code) for roll, code in PUZZLES]
    return time.process_time() - start, answers


def compare(
    question: str, ours: Search, made: Callable[[Roll], frozenset[int] | dict[int, Way]]
) -> float:
    rounds = []
    for _ in range(ROUNDS):
        seconds, answers = zip(*map(timed, (ours, listing(made), stopping(made))), strict=True)
        if not answers[0] == answers[1] == answers[2]:
            sys.exit(f"The searches disagree: {question}")
        rounds.append(seconds)
    own, plain, early = map(min, zip(*rounds, strict=True))
    print(f"{question}\n{own:7.2f}  the solver")
    print(f"{plain:7.2f}  plain memoised search: {plain / own:.1f} times as long")
    print(f"{early:7.2f}  the same, stopping at the first find: {early / own:.1f} times as long")
    return float(plain / own)


def main() -> None:
    print(f"{len(PUZZLES):,} puzzles from cold caches. Processor seconds, best of {ROUNDS}.")
    ratios = [
        compare("How few dice?", solver.fewest_dice, values),
        compare("Which way? Only the solver picks the simplest.", solve, ways),
    ]
    print("All agree on the fewest dice.")
    if min(ratios) < TARGET:
        sys.exit(f"The solver is less than {TARGET} times faster than the plain search.")


if __name__ == "__main__":
    main()
