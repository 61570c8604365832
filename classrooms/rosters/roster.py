"""What reading a class list gives, and the limits on what is read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.names import Name

MEGABYTE = 2**20
MOST_BYTES = 5 * MEGABYTE
MOST_UNPACKED = 30 * MEGABYTE
MOST_ROWS = 20_000
MOST_COLUMNS = 300
# Titles and headings are looked for this far down, and do not count towards MOST_ROWS.
TOP_ROWS = 30


class Unreadable(Exception):
    """The whole list is refused. The message names the cause."""


class TooLarge(Unreadable):
    def __init__(self) -> None:
        message = _("The list is larger than %(size)d MB. Save only the names and classes.")
        super().__init__(message % {"size": MOST_BYTES // MEGABYTE})


class TooManyRows(Unreadable):
    def __init__(self) -> None:
        message = _("The list has more than %(most)d rows. Split it into several files.")
        super().__init__(message % {"most": MOST_ROWS})


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """The rows that hold something, from a text file or one sheet."""

    rows: list[Row]
    title: str = ""
    delimiter: str = ""


@dataclass(frozen=True)
class Entry:
    line: int
    name: Name
    classroom: str = ""


class Remark(NamedTuple):
    line: int
    message: str


@dataclass
class Roster:
    """Holds names and classes only: no other column gets past the reader."""

    entries: list[Entry] = field(default_factory=list)
    # Lines that may be a pupil, but could not be read.
    problems: list[Remark] = field(default_factory=list)
    # What was guessed, or left out on purpose.
    notes: list[Remark] = field(default_factory=list)

    def extend(self, other: "Roster") -> None:
        self.entries += other.entries
        self.problems += other.problems
        self.notes += other.notes


def within_limit(rows: Iterable[Row], most: int = MOST_ROWS + TOP_ROWS) -> list[Row]:
    taken = list(islice(rows, most + 1))
    if len(taken) > most:
        raise TooManyRows
    return taken
