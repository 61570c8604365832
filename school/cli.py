"""The `secretcode` command, which is also manage.py."""

import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from school import data_folder

# These touch no school data, so they must not leave a data folder behind.
WITHOUT_DATA = {"grade", "help", "solve"}

USAGE = """\
Usage: secretcode COMMAND [--help]

  serve   start the site
  worker  start an extra hint worker (with REDIS_URL)
  solve   find the simplest way to crack a code
  grade   check a calculation

`secretcode help` also lists Django's own commands."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "school.settings"
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if command in {"-h", "--help", "--version"}:
        print(version("secretcode") if command == "--version" else USAGE)
        return
    try:
        if command not in WITHOUT_DATA:
            data_folder.prepare()
    except OSError as error:
        sys.exit(
            f"Cannot use the data folder {data_folder.location()}: {error.strerror}. "
            "Set SECRETCODE_DATA to a folder that you may write to."
        )
    try:
        import school.settings  # noqa: F401  (Django would hide the cause of a bad setting)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
