"""What reading a class list takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.names import Name
from classrooms.rosters.limits import MOST_ROWS
from classrooms.rosters.vocabulary import Column


class Unreadable(Exception):
    """The whole list is refused. The message names the cause."""


class TooManyRows(Unreadable):
    def __init__(self) -> None:
        message = _("The list has more than %(most)d rows. Split it into several files.")
        super().__init__(message % {"most": MOST_ROWS})


class Row(NamedTuple):
    line: int
    cells: list[str]
    # By column, the merged cells that reach down into this row.
    covered: Mapping[int, str] = {}

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    """The rows that hold something, from a text file or one sheet."""

    rows: list[Row]
    title: str = ""
    delimiter: str = ""


class Choices(NamedTuple):
    """What someone has said about a list. The rest is guessed."""

    columns: tuple[Column, ...] = ()
    headings: bool | None = None
    encoding: str = ""


class Entry(NamedTuple):
    line: int
    name: Name
    classroom: str = ""
    group: str = ""


class Remark(NamedTuple):
    line: int
    message: str


class Shown(NamedTuple):
    """One of the file's columns, and what it was taken for."""

    kind: Column
    heading: str
    samples: list[str]


@dataclass
class Roster:
    entries: list[Entry] = field(default_factory=list)
    # Lines that may be a pupil, but could not be read.
    problems: list[Remark] = field(default_factory=list)
    # What was read, but should be looked at.
    warnings: list[Remark] = field(default_factory=list)
    # What was left out on purpose.
    notes: list[Remark] = field(default_factory=list)
    columns: list[Shown] = field(default_factory=list)
    # The line of the headings or, with none, of the first pupil.
    line: int = 1
    # Of the headings. Empty if there are none.
    fingerprint: str = ""
    # The names' columns were told by their cells, not by their headings.
    guessed: bool = False
    # Empty for Unicode that nobody chose.
    encoding: str = ""
