from typing import Any

from django.core.management.base import BaseCommand

from practice.course.ratings import rebuild


class Command(BaseCommand):
    help = "Works out the ratings of pupils and puzzles afresh, from the stored attempts."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Pupils rated: {rebuild()}")
