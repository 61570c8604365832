"""Is the heist fair, and close? python -m bench.heist_fairness [--seeds N]

Simulated classes play it. Its constants were chosen on seeds below 10, so these start at 2,000.
"""

import argparse
from statistics import fmean, median

from bench.load.school import conclude
from bench.reports import empty_site

FIRST_SEED = 2000
# The weakest third's lasers a minute, as a share of the strongest third's.
FAIR = (0.85, 1.15)


def measure(seeds: int) -> list[tuple[str, bool]]:
    from practice.simulation.heist import play

    targets = []
    print(f"{'':36}weakest  strongest   won  time needed")
    for size, minutes, rated, own_level in [
        (27, 5, True, True),
        (27, 10, True, True),
        (27, 15, True, True),
        (6, 10, True, True),
        (27, 10, False, True),
        (27, 5, False, True),
        (27, 10, False, False),
    ]:
        games = [
            play(seed, size=size, minutes=minutes, rated=rated, own_level=own_level)
            for seed in range(FIRST_SEED, FIRST_SEED + seeds)
        ]
        weak, strong = fmean(g.weakest for g in games), fmean(g.strongest for g in games)
        needed = [game.needed for game in games if game.needed]
        how = "" if rated else ", no ratings" if own_level else ", one level"
        name = f"{size} pupils, {minutes} min{how}"
        won, usual = len(needed) / seeds, median(needed or [1])
        print(f"{name:36}{weak:7.2f}{strong:11.2f}{won:6.0%}{usual:13.0%}", flush=True)
        # Without ratings, five minutes are too few to find the levels. That row has no target.
        if own_level and (rated or minutes > 5):
            share = weak / strong
            targets.append((f"{name}: {share:.2f} (within {FAIR})", FAIR[0] <= share <= FAIR[1]))
    return targets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    with empty_site():
        targets = measure(parser.parse_args().seeds)
    conclude(*targets)


if __name__ == "__main__":
    main()
