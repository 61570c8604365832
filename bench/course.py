"""Runs the simulation of "Practise" over many seeds: python -m bench.course [--seeds 20]"""

import argparse
import os
import sys
import tempfile
from statistics import fmean

import django

TOLERANCE = 0.07
LEAST_CORRELATION = 0.85


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--target", type=float, default=0.75)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "school.settings"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SECRETCODE_DATA"] = folder
        django.setup()
    from practice.simulation.course import GROUPS, adaptation

    seeds = range(1, options.seeds + 1)
    results = [adaptation(seed=seed, target=options.target) for seed in seeds]
    success = {group: [each["success"][group] for each in results] for group in GROUPS}
    correlations = [each["rank_correlation"] for each in results]
    print(f"{'':18}  mean  lowest  highest")
    for name, values in (success | {"rank correlation": correlations}).items():
        print(f"{name:18} {fmean(values):.3f}   {min(values):.3f}    {max(values):.3f}")
    worst = max(abs(value - options.target) for values in success.values() for value in values)
    holds = worst <= TOLERANCE and min(correlations) >= LEAST_CORRELATION
    print("The targets hold for every seed." if holds else "A target is missed.")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
