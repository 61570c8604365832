import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from practice.course.missions import MISSIONS, WINGS

_LISTED = ("key", "title", "wing", "strand", "age", "needs", "objectives")


class Command(BaseCommand):
    help = "List the missions, with what each builds on and its objectives."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["json"]:
            missions = [{name: getattr(m, name) for name in _LISTED} for m in MISSIONS.values()]
            self.stdout.write(json.dumps({"missions": missions, "mapping": "model-labelled"}))
            return
        for wing in WINGS.values():
            self.stdout.write(f"Wing {wing.number}: {wing.title}")
            for m in wing.missions:
                after = f", after {', '.join(m.needs)}" if m.needs else ""
                self.stdout.write(f"{m.number:4}. {m.title} ({m.key}): from age {m.age}{after}")
