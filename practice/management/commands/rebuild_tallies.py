from typing import Any

from classrooms.management.base import PlainCommand
from classrooms.models import Pupil
from practice.attempts.tallying import rebuild


class Command(PlainCommand):
    help = "Work out the reports' totals afresh from the attempts. The site can keep running."

    def handle(self, *args: Any, **options: Any) -> None:
        pupils = list(Pupil.objects.only("pk"))
        for pupil in pupils:
            rebuild(pupil=pupil)
        self.stdout.write(f"Pupils whose totals were rebuilt: {len(pupils)}")
