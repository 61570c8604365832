import json
import sys
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from classrooms.management.base import PlainCommand, named_teacher
from classrooms.models import NAME_LENGTH, Teacher
from classrooms.rosters.matching import Answer, Group, compare
from classrooms.rosters.reader import read_roster
from classrooms.rosters.roster import MOST_BYTES, Roster, Unreadable
from classrooms.rosters.saving import language_for_new_class, save_list
from classrooms.text import tidy


class Command(PlainCommand):
    help = "Read a class list (CSV, TSV, XLSX, plain names, OneRoster zip) and add who is new."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- reads standard input")
        parser.add_argument("--class", default="", help="for rows that name no class")
        parser.add_argument("--dry-run", action="store_true", help="only show what is read")
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--teacher", help="whose classes these are, if there are several")
        parser.add_argument(
            "--doubts",
            choices=[answer.value for answer in Answer],
            help="for names that may be a known pupil: keep that pupil as they are, "
            "update their name and class, or add another child",
        )
        parser.add_argument(
            "--skip-problems", action="store_true", help="save although some lines are unreadable"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        roster = self.read(options["file"], tidy(options["class"]))
        result: dict[str, Any] = {
            "pupils": [
                {"first_name": one.name.first, "last_name": one.name.last, "class": one.classroom}
                for one in roster.entries
            ],
            "problems": [remark._asdict() for remark in roster.problems],
            "notes": [remark._asdict() for remark in roster.notes],
        }
        outcome = f"Pupils read: {len(roster.entries)}. Nothing was saved."
        if not options["dry_run"]:
            result |= self.save(roster, options)
            outcome = "Added: {added}. Updated: {updated}. Already there: {matched}.".format(
                **result
            )
        if options["json"]:
            self.stdout.write(json.dumps(result))
            return
        for pupil in result["pupils"] if options["dry_run"] else []:
            self.stdout.write("{class}\t{first_name}\t{last_name}".format(**pupil))
        for line, message in sorted(roster.notes + roster.problems):
            self.stdout.write(f"Line {line}: {message}")
        self.stdout.write(outcome)

    def read(self, path: str, classroom: str) -> Roster:
        if len(classroom) > NAME_LENGTH:
            raise CommandError(f"--class is longer than {NAME_LENGTH} letters.")
        try:
            with sys.stdin.buffer if path == "-" else open(path, "rb") as file:
                roster = read_roster(file.read(MOST_BYTES + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {path!r}: {error.strerror}.") from None
        except Unreadable as error:
            raise CommandError(str(error)) from None
        roster.entries = [
            replace(entry, classroom=entry.classroom or classroom) for entry in roster.entries
        ]
        return roster

    def save(self, roster: Roster, options: dict[str, Any]) -> dict[str, int]:
        if roster.problems and not options["skip_problems"]:
            line, message = roster.problems[0]
            raise CommandError(
                f"Line {line}: {message} Nothing was saved. --dry-run lists every problem, "
                "and --skip-problems leaves those lines out."
            )
        if classless := next((entry for entry in roster.entries if not entry.classroom), None):
            raise CommandError(f"Line {classless.line} names no class. Give one with --class.")
        teacher = named_teacher(
            options["teacher"], otherwise={"is_active": True}, option="--teacher"
        )
        try:
            saved = save_list(
                teacher=teacher,
                plan=lambda: self.plan(roster, teacher, options["doubts"]),
                language=language_for_new_class(teacher.language or settings.LANGUAGE_CODE),
            )
        except ValidationError as error:
            raise CommandError(f"{error.messages[0]} Nothing was saved.") from None
        matched = len(roster.entries) - saved.added - saved.updated
        return {"added": saved.added, "updated": saved.updated, "matched": matched}

    def plan(self, roster: Roster, teacher: Teacher, answer: str | None) -> list[Group]:
        groups = compare(teacher=teacher, entries=enumerate(roster.entries))
        for place in (place for group in groups for place in group.doubts):
            if answer:
                place.answer = Answer(answer)
            elif place.pupil:
                raise CommandError(
                    f"Line {place.entry.line}: {place.entry.name} may be {place.pupil.full_name} "
                    f"of {place.pupil.classroom.name}. Nothing was saved. Answer with "
                    "--doubts keep, update or add, or upload the list to decide for each name."
                )
        return groups
