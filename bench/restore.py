"""CPU time to back a school up and to restore it, beside earlier commits' in the same run.

python -m bench.restore [--attempts N] [--pupils N] [--beside COMMIT ...] [--large]
It needs a git checkout. `--beside` with no commit measures this code alone.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from bench.beside_release import RELEASE
from bench.load.school import CLASS_SIZE, conclude
from tests.stage.services import Postgres
from tests.stage.site import CHECKOUT, environment_for


class Trial:
    def __init__(self, folder: Path, postgres: Postgres | None) -> None:
        self.folder, self.postgres = folder, postgres

    def code_of(self, commit: str) -> Path:
        code = Path(tempfile.mkdtemp(dir=self.folder))
        files = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
        subprocess.run(["tar", "x"], input=files, cwd=code, check=True)
        return code

    def back_up(self, name: str, code: Path, pupils: int, attempts: int) -> Path:
        school = {"classes": pupils // CLASS_SIZE, "size": CLASS_SIZE, "attempts": attempts}
        with tempfile.TemporaryDirectory(dir=self.folder) as data:
            site = self._site(code, data)
            subprocess.run(
                [sys.executable, "-m", "bench.load", "seeding", "seed"],
                input=json.dumps(school | {"dealt": False}).encode(),
                cwd=code,
                env=site | {"DJANGO_SETTINGS_MODULE": "bench.load.settings"},
                stdout=subprocess.DEVNULL,
                check=True,
            )
            file = Path(f"{data}.backup")
            self._measure(f"{name}, backup", code, site, "backup", file)
        print(f"  {file.stat().st_size / 1e6:,.0f} MB")
        return file

    def restore(self, name: str, code: Path, file: Path) -> float:
        with tempfile.TemporaryDirectory(dir=self.folder) as data:
            return self._measure(f"{name}, restore", code, self._site(code, data), "restore", file)

    def _site(self, code: Path, data: str) -> dict[str, str]:
        database = {"DATABASE_URL": self.postgres.new_database()} if self.postgres else {}
        site: dict[str, str] = environment_for(data, PYTHONPATH=str(code), **database)
        return site

    def _measure(self, name: str, code: Path, site: dict[str, str], *command: object) -> float:
        began, before = time.monotonic(), self._cpu_seconds()
        arguments = [sys.executable, "manage.py", *map(str, command)]
        subprocess.run(arguments, cwd=code, env=site, stdout=subprocess.DEVNULL, check=True)
        took = time.monotonic() - began
        if self.postgres:
            # The time of the process that served it counts once that has ended.
            time.sleep(1)
        used = self._cpu_seconds() - before
        print(f"{name}: {used:.1f} s of CPU, {took:.0f} s in all", flush=True)
        return used

    def _cpu_seconds(self) -> float:
        server = [psutil.Process(self.postgres.process.pid)] if self.postgres else []
        return sum(os.times()[2:4]) + sum(sum(one.cpu_times()[:4]) for one in server)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attempts", type=int, default=600_000)
    parser.add_argument("--pupils", type=int, default=600)
    parser.add_argument("--beside", nargs="*", default=[RELEASE], metavar="COMMIT")
    parser.add_argument("--large", action="store_true", help="on PostgreSQL")
    chosen = parser.parse_args()
    size, targets = (chosen.pupils, chosen.attempts), []
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="secretcode-bench-"))
        trial = Trial(Path(folder), stack.enter_context(Postgres()) if chosen.large else None)
        now = trial.restore("Now", CHECKOUT, trial.back_up("Now", CHECKOUT, *size))
        for commit in chosen.beside:
            code = trial.code_of(commit)
            file = trial.back_up(commit, code, *size)
            then = trial.restore(commit, code, file)
            trial.restore(f"Now, with the backup of {commit}", CHECKOUT, file)
            share = f"restore: {now / then:.2f} of the CPU time of {commit} (at most 0.5)"
            targets.append((share, now / then <= 0.5))
    conclude(*targets)


if __name__ == "__main__":
    main()
