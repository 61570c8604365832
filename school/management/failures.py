from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DatabaseError

from school.backups.writing import CannotBackUp


@contextmanager
def failures_in_one_line() -> Iterator[None]:
    try:
        yield
    except CannotBackUp as error:
        raise CommandError(error) from None
    except DatabaseError as error:
        first_line, _, _ = str(error).partition("\n")
        raise CommandError(f"Cannot use the database: {first_line}") from None
    except OSError as error:
        raise CommandError(
            f"Cannot use {error.filename or 'the disk'}: {error.strerror}."
        ) from None
