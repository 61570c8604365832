from typing import Any, NoReturn

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from classrooms.models import Teacher
from classrooms.text import folded


class PlainCommand(BaseCommand):
    """Reports a wrong argument in one line, without the usage text."""

    requires_system_checks = ()

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def error(message: str) -> NoReturn:
            if parser.called_from_command_line:
                parser.exit(2, f"{subcommand}: {message}\n")
            raise CommandError(message)

        parser.error = error  # type: ignore[method-assign]
        return parser


def named_teacher(name: str | None, *, otherwise: dict[str, bool], option: str) -> Teacher:
    """With no name, the only teacher who fits `otherwise`."""
    try:
        fitting = list(Teacher.objects.filter(**otherwise).order_by("username"))
        named = Teacher.objects.filter(username=folded(name or "")).first()
    except DatabaseError:
        raise CommandError(
            "There is no database. Run `serve` once, or check SECRETCODE_DATA and DATABASE_URL."
        ) from None
    if named or (name is None and len(fitting) == 1):
        return named or fitting[0]
    if not fitting:
        raise CommandError("There is no such account yet. `serve` prints a link that makes one.")
    start = f"No teacher is called {name!r}." if name else "There are several accounts."
    names = ", ".join(teacher.name for teacher in fitting[:20])
    raise CommandError(f"{start} Give {option} as one of: {names}")
