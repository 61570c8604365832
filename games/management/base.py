from typing import Any, NoReturn

from django.core.management import BaseCommand, CommandError, CommandParser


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
