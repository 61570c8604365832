"""Runs every benchmark that has a target. With --large: the server's, on PostgreSQL and Redis."""

import argparse
import subprocess
import sys

DEFAULT = [
    "solver",
    "reports",
    "waits",
    "answers",
    "growth",
    "choosing",
    "lesson --classes 1",
    "lesson",
    "heist",
    "heist_fairness",
    "beside_release",
    "restart",
    "restore",
    "shortcuts",
    "upkeep",
]
LARGE = ["waits --large", "lesson --large", "upkeep --large"]

parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
parser.add_argument("--large", action="store_true")
missed = []
for name in LARGE if parser.parse_args().large else DEFAULT:
    command = ["-m", *f"bench.{name}".split()]
    print("\n== python", *command, flush=True)
    if subprocess.run([sys.executable, *command], check=False).returncode:
        missed.append(name)
sys.exit(f"\nA target was missed in: {', '.join(missed)}" if missed else 0)
