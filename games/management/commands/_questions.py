"""What `solve`, `grade` and `explain` share: one question in the arguments, or many on stdin."""

import io
import json
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, TextIO

from django.core.management.base import BaseCommand, CommandError, CommandParser

Question = Mapping[str, Any]
Answer = dict[str, Any]

_OPTION = re.compile(r"--[a-z].*|--|-h|-v[0-3]?", re.DOTALL)
# Hides a leading dash from argparse. No real argument can contain it.
_SHIELD = "\0"


def argument(text: str) -> str:
    return text.removeprefix(_SHIELD)


class QuestionCommand(BaseCommand, ABC):
    requires_system_checks = []
    stealth_options = ("stdin",)
    keys: tuple[str, ...]  # of a question, and also the names of its arguments

    @abstractmethod
    def answer(self, question: Question) -> Answer:
        """Raises CommandError for a question that cannot be answered."""

    @abstractmethod
    def describe(self, question: Question, answer: Answer) -> str: ...

    def add_arguments(self, parser: CommandParser) -> None:
        if "code" in self.keys:
            parser.add_argument("--code", type=argument, help="the number to make")
            parser.add_argument("--operations", type=argument, help='those allowed, such as "+-"')
        parser.add_argument("--json", action="store_true", help="answer in JSON")
        parser.add_argument(
            "--batch",
            action="store_true",
            help=f"read one JSON object a line from stdin, with the keys {', '.join(self.keys)}",
        )
        # Raise CommandError, in place of printing the whole usage.
        parser.called_from_command_line = False

    def run_from_argv(self, argv: list[str]) -> None:
        # "-3+8" and "-+" are values, though argparse would take them for options.
        shielded = [
            _SHIELD + each if each.startswith("-") and not _OPTION.fullmatch(each) else each
            for each in argv
        ]
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # some Windows code pages have no −
        try:
            super().run_from_argv(shielded)
        except CommandError as error:
            self.stderr.write(" ".join(str(error).replace(_SHIELD, "").split()))
            sys.exit(2)
        except BrokenPipeError:
            sys.stdout = io.StringIO()  # or Python would complain again when it flushes at exit
            sys.exit(1)

    def handle(self, *args: str, **options: Any) -> None:
        given = {key: options[key] for key in self.keys if options[key] not in (None, [])}
        if options["batch"]:
            self._batch(options.get("stdin") or sys.stdin, defaults=given)
        else:
            answer = self.answer(given)
            self.stdout.write(
                json.dumps(answer) if options["json"] else self.describe(given, answer)
            )

    def _batch(self, stream: TextIO, defaults: Question) -> None:
        failed = False
        for number, line in enumerate(_lines(stream), start=1):
            if not line.strip():
                continue
            try:
                answer = self.answer({**defaults, **_question(line)})
            except CommandError as error:
                failed = True
                answer = {"error": str(error), "line": number}
                self.stderr.write(f"Line {number}: {error}")
            self.stdout.write(json.dumps(answer))
            self.stdout.flush()
        if failed:
            sys.exit(1)


def _lines(stream: TextIO) -> Iterator[str]:
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        # JSON is UTF-8 whatever the locale, but Windows PowerShell redirects in UTF-16.
        utf_16 = stream.buffer.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
        stream.reconfigure(encoding="utf-16" if utf_16 else "utf-8", errors="replace", newline=None)
    return (line.lstrip("\ufeff") for line in stream)


def _question(line: str) -> Question:
    if "\ufffd" in line:
        raise CommandError("This is not UTF-8 text. Save the file as UTF-8.")
    expected = "Expected one whole JSON object on each line, and no list around them."
    try:
        question = json.loads(line.strip())
    except json.JSONDecodeError as error:
        raise CommandError(f"{expected} Column {error.colno}: {error.msg}.") from None
    except (ValueError, RecursionError):
        question = None
    if not isinstance(question, dict):
        raise CommandError(expected)
    return question
