"""Game length and the computer players' win rates: python -m bench.wuerfelhelden [GAMES]"""

import sys
from itertools import product
from math import sqrt
from statistics import fmean

from games.wuerfelhelden.computer import Level
from games.wuerfelhelden.simulation import play

PAIRS = [
    (Level.STRONG, Level.RULE_OF_THUMB),
    (Level.STRONG, Level.EASY),
    (Level.EASY, Level.RULE_OF_THUMB),
]


def win_rate(level: Level, opponent: Level, games: int, *, short: bool = False) -> float:
    """Seats alternate, and a shared win does not count."""
    wins = 0
    for seed in range(games):
        seat = seed % 2
        levels = [opponent, level] if seat else [level, opponent]
        wins += play(levels, seed=seed, short=short).winners == (seat,)
    return wins / games


def mean_rounds(level: Level, players: int, short: bool, games: int) -> float:
    return fmean(play([level] * players, seed=seed, short=short).round for seed in range(games))


def main(games: int = 2000) -> None:
    for (level, opponent), is_short in product(PAIRS, (False, True)):
        rate = win_rate(level, opponent, games, short=is_short)
        margin = 1.96 * sqrt(rate * (1 - rate) / games)
        kind = "short" if is_short else "full"
        print(f"{level} beats {opponent}: {rate:.1%} ± {margin:.1%} of {games} {kind} games")
    for level in Level:
        for players in (2, 3, 4):
            full, short = (mean_rounds(level, players, s, games // 4) for s in (False, True))
            print(f"{players} × {level}: {full:.1f} rounds, short game {short:.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
