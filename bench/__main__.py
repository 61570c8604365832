"""Runs every benchmark that has a target. With --large: the server's, on PostgreSQL and Redis."""

import argparse
import subprocess
import sys

OF_THE_SERVER = ["waits", "answers", "lesson", "growth"]

parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
parser.add_argument("--large", action="store_true")
large = parser.parse_args().large
missed = []
for name in OF_THE_SERVER if large else ["solver", "reports", *OF_THE_SERVER]:
    command = ["-m", f"bench.{name}", *["--large"] * large]
    print("\n== python", *command, flush=True)
    if subprocess.run([sys.executable, *command], check=False).returncode:
        missed.append(name)
sys.exit(f"\nA target was missed in: {', '.join(missed)}" if missed else 0)
