"""Starts a made-up school on this machine, in either set-up."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import psutil

from tests.stage import services
from tests.stage.site import CHECKOUT, Site
from tests.stage.waiting import until

CLASSES, CLASS_SIZE = 34, 30
USUAL_ATTEMPTS = 200_000


@dataclass
class School:
    site: Site
    postgres: services.Postgres | None
    redis: services.Redis | None
    plan: dict[str, Any] = field(default_factory=dict)

    @property
    def pupils(self) -> list[dict[str, Any]]:
        return [pupil for classroom in self.plan["classes"] for pupil in classroom["pupils"]]

    def inside(self, module: str, function: str, **arguments: Any) -> Any:
        command = [sys.executable, "-m", "bench.load", module, function]
        text = json.dumps(arguments)
        return json.loads(subprocess.check_output(command, input=text, text=True, **self.site.how))

    def processes(self) -> list[psutil.Process]:
        programs = filter(None, (self.site, self.postgres, self.redis))
        return [process for program in programs for process in program.family()]

    def cpu_seconds(self) -> float:
        return self._total(lambda process: sum(process.cpu_times()[:4]))

    def megabytes(self) -> float:
        return self._total(lambda process: process.memory_full_info().pss) / 1e6

    def _total(self, measure: Any) -> float:
        total = 0.0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total


@contextmanager
def made_up_school(
    *,
    large: bool,
    classes: int = CLASSES,
    size: int = CLASS_SIZE,
    attempts: int = 0,
    dealt: bool = False,
) -> Iterator[School]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="secretcode-bench-"))
        variables = {"DJANGO_SETTINGS_MODULE": "bench.load.settings"}
        postgres = redis = None
        if large:
            require_services()
            postgres = stack.enter_context(services.Postgres())
            redis = stack.enter_context(services.Redis())
            variables |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        site = Site(folder, program=[sys.executable, "-m", "django"], cwd=CHECKOUT, **variables)
        school = School(site, postgres, redis)
        wanted = {"classes": classes, "size": size, "attempts": attempts, "dealt": dealt}
        school.plan = school.inside("seeding", "seed", **wanted)
        with site:
            until(lambda: site.reports("worker"), "the hint worker")
            yield school


def require_services() -> None:
    if not services.postgres_folder():
        sys.exit(services.NO_POSTGRES)
    if not services.redis_program():
        sys.exit(services.NO_REDIS)


def options(description: str | None, **numbers: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--large", action="store_true", help="on PostgreSQL and Redis")
    for name, default in numbers.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    return parser.parse_args()


def conclude(*targets: tuple[str, bool]) -> None:
    for target, holds in targets:
        print(f"{'holds ' if holds else 'MISSED'}  {target}")
    sys.exit(not all(holds for _, holds in targets))
