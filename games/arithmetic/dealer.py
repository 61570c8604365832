"""Chooses and orders the puzzles of one sitting."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from games.arithmetic.recipes import Kind, Puzzle

Question = Fact | tuple[tuple[int, ...], int]
# Kind, whether it can be cracked, and the operation that it practises.
Group = tuple[Kind, bool, Operation | None]


def deal(puzzles: Sequence[Puzzle], length: int, rng: random.Random) -> list[Puzzle]:
    if length > 0 and not puzzles:
        raise ValueError("there are no puzzles to deal")
    dealt: list[Puzzle] = []
    while len(dealt) < length:
        hand = _easier_first(_choose(puzzles, min(length - len(dealt), len(puzzles)), rng))
        while hand:
            dealt.append(hand.pop(_next_position(hand, dealt[-1] if dealt else None)))
    return [replace(each, dice=tuple(rng.sample(each.dice, len(each.dice)))) for each in dealt]


def _choose(puzzles: Sequence[Puzzle], count: int, rng: random.Random) -> list[Puzzle]:
    """`count` different puzzles, taking turns among kinds and among operations."""
    groups: defaultdict[Group, list[Puzzle]] = defaultdict(list)
    for puzzle in rng.sample(list(puzzles), len(puzzles)):
        groups[_group(puzzle)].append(puzzle)
    kinds = _take_turns(Counter(_group(puzzle)[0] for puzzle in puzzles), count, rng)
    answers = _answers(puzzles, kinds.count(Kind.DECIDE), rng)

    chosen = []
    turns: Counter[Group] = Counter()
    focuses: Counter[Operation | None] = Counter()
    questions: Counter[Question] = Counter()
    codes: Counter[int] = Counter()
    rolls: Counter[tuple[int, ...]] = Counter()
    for kind in kinds:
        solvable = answers.pop() if kind is Kind.DECIDE else True
        fitting = [group for group in groups if group[:2] == (kind, solvable) and groups[group]]
        group = min(fitting, key=lambda g: (focuses[g[2]], turns[g], rng.randrange(100)))
        puzzle = min(
            groups[group], key=lambda p: (questions[_question(p)], codes[p.code], rolls[p.dice])
        )
        groups[group].remove(puzzle)
        chosen.append(puzzle)
        turns[group] += 1
        focuses[puzzle.focus] += 1
        questions[_question(puzzle)] += 1
        codes[puzzle.code] += 1
        rolls[puzzle.dice] += 1
    return chosen


def _take_turns(stock: Counter[Kind], count: int, rng: random.Random) -> list[Kind]:
    kinds: list[Kind] = []
    while len(kinds) < count:
        turn = sorted(+stock)
        kinds += rng.sample(turn, len(turn))
        stock.subtract(turn)
    return kinds[:count]


def _answers(puzzles: Sequence[Puzzle], count: int, rng: random.Random) -> list[bool]:
    """About two in five are "no". The number varies, so that counting them does not help."""
    stock = Counter(p.fewest is not None for p in puzzles if p.kind is Kind.DECIDE)
    noes = (2 * count + rng.randrange(5)) // 5 + (rng.randint(-1, 1) if count >= 5 else 0)
    noes = max(count - stock[True], min(noes, stock[False]))
    return rng.sample([False] * noes + [True] * (count - noes), count)


def _easier_first(chosen: list[Puzzle]) -> list[Puzzle]:
    """Each group is sorted within its own places, which keeps the mix and hides the "no"s."""
    groups: defaultdict[Group, list[Puzzle]] = defaultdict(list)
    for puzzle in sorted(chosen, key=_difficulty):
        groups[_group(puzzle)].append(puzzle)
    return [groups[_group(puzzle)].pop(0) for puzzle in chosen]


def _next_position(hand: list[Puzzle], last: Puzzle | None) -> int:
    """The first puzzle that is not the last question again, and does not force that later."""
    others = [n for n, p in enumerate(hand) if last is None or _question(p) != _question(last)]
    commonest, count = Counter(map(_question, hand)).most_common(1)[0]
    pressing = [n for n in others if 2 * count > len(hand) and _question(hand[n]) == commonest]
    return (pressing or others or [n for n, p in enumerate(hand) if p != last] or [0])[0]


def _difficulty(puzzle: Puzzle) -> tuple[int, int, int]:
    hardest = max(map(list(Operation).index, puzzle.needed or puzzle.invited), default=0)
    return puzzle.fewest or 0, hardest, 0 if puzzle.kind is Kind.DECIDE else puzzle.code // 10


def _group(puzzle: Puzzle) -> Group:
    # The few facts whose operation must be demanded get no more turns than other facts.
    kind = Kind.CRACK if puzzle.tiles else puzzle.kind
    return kind, puzzle.fewest is not None, puzzle.focus


def _question(puzzle: Puzzle) -> Question:
    return puzzle.fact or (puzzle.dice, puzzle.code)
