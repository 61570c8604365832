import json
import sys
from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from classrooms.management.base import PlainCommand, named_teacher
from classrooms.models import NAME_LENGTH, Teacher
from classrooms.rosters.limits import MOST_BYTES
from classrooms.rosters.matching import Answer, ListedClass, compare
from classrooms.rosters.reader import read_roster
from classrooms.rosters.roster import Choices, Remark, Roster, Unreadable
from classrooms.rosters.saving import language_for_new_class, save_list
from classrooms.rosters.vocabulary import Column, heading
from classrooms.text import tidy


class Command(PlainCommand):
    help = "Read a class list (text, a spreadsheet or a district's zip) and add who is new."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- reads standard input")
        parser.add_argument("--class", default="", help="for rows that name no class")
        parser.add_argument(
            "--columns",
            default="",
            help=f"what each column holds, with commas: {', '.join(Column)}",
        )
        parser.add_argument(
            "--headings", action=BooleanOptionalAction, help="whether the first row is headings"
        )
        parser.add_argument("--encoding", default="", help="such as windows-1250 or big5")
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
        choices = Choices(
            _columns(options["columns"]), options["headings"], _encoding(options["encoding"])
        )
        roster = self.read(options["file"], tidy(options["class"]), choices)
        notes = sorted(_guesses(roster, choices) + roster.warnings + roster.notes)
        result: dict[str, Any] = {
            "pupils": [
                {"first_name": one.name.first, "last_name": one.name.last, "class": one.classroom}
                | ({"group": one.group} if one.group else {})
                for one in roster.entries
            ],
            "problems": [remark._asdict() for remark in roster.problems],
            "notes": [remark._asdict() for remark in notes],
        }
        outcome = f"Pupils read: {len(roster.entries)}. Nothing was saved."
        if not options["dry_run"]:
            result |= self.save(roster, options)
            outcome = "Added: {added}. Updated: {updated}. Already there: {matched}.".format(
                **result
            )
            outcome += (
                " Of the updated, moved to another class: {moved}.".format(**result)
                if result["moved"]
                else ""
            )
        if options["json"]:
            self.stdout.write(json.dumps(result))
            return
        for pupil in result["pupils"] if options["dry_run"] else []:
            self.stdout.write("{class}\t{first_name}\t{last_name}".format(**pupil))
        for line, message in sorted(notes + roster.problems):
            self.stdout.write(f"Line {line}: {message}")
        self.stdout.write(outcome)

    def read(self, path: str, classroom: str, choices: Choices) -> Roster:
        if len(classroom) > NAME_LENGTH:
            raise CommandError(f"--class is longer than {NAME_LENGTH} letters.")
        try:
            with sys.stdin.buffer if path == "-" else open(path, "rb") as file:
                roster = read_roster(file.read(MOST_BYTES + 1), choices)
        except OSError as error:
            raise CommandError(f"Cannot read {path!r}: {error.strerror}.") from None
        except Unreadable as error:
            raise CommandError(str(error)) from None
        if len(choices.columns) > len(roster.columns):
            raise CommandError(
                f"--columns names {len(choices.columns)} columns, "
                f"but the list has {len(roster.columns)}."
            )
        if not roster.entries:
            cause = "There are no pupils in this list."
            if roster.problems:
                cause = "Line {}: {}".format(*roster.problems[0])
            raise CommandError(
                f"{cause} It was read with --columns {_spelled(roster)} "
                f"--{'' if roster.fingerprint else 'no-'}headings"
                f"{roster.encoding and f' --encoding {roster.encoding}'}."
            )
        roster.entries = [
            entry._replace(classroom=entry.classroom or classroom) for entry in roster.entries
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
                classes=self.plan(roster, teacher, options["doubts"]),
                language=language_for_new_class(teacher.language or settings.LANGUAGE_CODE),
            )
        except ValidationError as error:
            raise CommandError(f"{error.messages[0]} Nothing was saved.") from None
        updated = saved.moved + saved.renamed
        matched = len(roster.entries) - saved.added - updated
        return {"added": saved.added, "updated": updated, "moved": saved.moved, "matched": matched}

    def plan(self, roster: Roster, teacher: Teacher, answer: str | None) -> list[ListedClass]:
        classes = compare(teacher=teacher, entries=enumerate(roster.entries))
        for place in (place for listed in classes for place in listed.doubts):
            if answer:
                place.answer = Answer(answer)
            elif place.pupil:
                raise CommandError(
                    f"Line {place.entry.line}: {place.entry.name} may be {place.pupil.full_name} "
                    f"of {place.pupil.classroom.name}. Nothing was saved. Answer with "
                    "--doubts keep, update or add, or upload the list to decide for each name."
                )
        return classes


def _columns(text: str) -> tuple[Column, ...]:
    columns = []
    for word in map(str.strip, text.split(",") if text else []):
        kind = Column.UNUSED if word in {"", "unused"} else Column.WHOLE if word == "name" else word
        if kind not in list(Column) and (known := heading(word)) and isinstance(known[0], Column):
            kind = known[0]
        if kind not in list(Column):
            raise CommandError(f"--columns does not know {word!r}. Use: {', '.join(Column)}.")
        columns.append(Column(kind))
    return tuple(columns)


def _encoding(name: str) -> str:
    try:
        b"name".decode(name or "utf-8", errors="replace")
    except (LookupError, ValueError):
        raise CommandError(f"--encoding does not know {name!r}. Try windows-1250.") from None
    return name


def _spelled(roster: Roster) -> str:
    return ",".join(column.kind for column in roster.columns)


def _guesses(roster: Roster, choices: Choices) -> list[Remark]:
    """What the preview shows beside the means to change it."""
    guesses = []
    if roster.encoding and not choices.encoding:
        guesses.append(
            f"The encoding was guessed to be {roster.encoding}. "
            "If letters are wrong, name another with --encoding."
        )
    if not roster.fingerprint and choices.headings is None:
        guesses.append(
            "No headings were recognised, so this line was taken for a pupil. "
            "If it is headings, say --headings."
        )
    classes = [one for one in roster.columns if one.kind is Column.CLASS]
    inferred = any((heading(one.heading) or [None])[0] is not Column.CLASS for one in classes)
    if not choices.columns and (roster.guessed or inferred):
        guesses.append(
            f"The columns were guessed to be {_spelled(roster)}. Change that with --columns."
        )
    return [Remark(roster.line, guess) for guess in guesses]
