"""Reads a list without headings, by what its cells look like."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from classrooms.names import Name
from classrooms.rosters import vocabulary
from classrooms.rosters.headings import columns_of
from classrooms.rosters.roster import (
    MOST_ROWS,
    TOP_ROWS,
    Remark,
    Roster,
    Row,
    Table,
    TooManyRows,
    Unreadable,
)
from classrooms.rosters.rows import add_pupil, is_caption, left_out, sections
from classrooms.rosters.splitting import CHINESE, SUFFIXES, cleaned, in_capitals, joined, name_in
from classrooms.rosters.splitting import split as split_whole
from classrooms.rosters.vocabulary import plain
from classrooms.text import alphabetical

CLASS_NAME = re.compile(r"\d{1,2}[º°]? ?[A-Za-z]|(?:CP|CE[12]|CM[12])(?: ?[A-Z])?|.{1,8}班")
ENOUGH_TO_SEE_ORDER = 5
MOST_CELLS = 12


def read_headless(table: Table) -> Roster:
    roster, titles, section = Roster(), sections(table.rows), ""
    people: list[tuple[int, list[str], str]] = []
    for row in _one_a_row(table):
        if len(people) > MOST_ROWS:
            raise TooManyRows
        if row.filled > MOST_CELLS:
            raise _no_name_column(row.line)
        section = titles.get(row.line, section)
        if row.line in titles:
            continue
        if is_caption(row) or _is_title(row, table):
            roster.notes.append(left_out(row))
        elif not people and _other_headings(row):
            raise _no_name_column(row.line)
        elif len(row.cells) > 2 and any(plain(cell) in vocabulary.ADULTS for cell in row.cells[2:]):
            roster.notes.append(Remark(row.line, _("Left out: not a pupil.")))
        else:
            classes = (text for cell in row.cells if CLASS_NAME.fullmatch(text := cleaned(cell)))
            people.append((row.line, _name_cells(row), next(classes, section)))

    crowded = [line for line, cells, _class in people if len(cells) > 2]
    if 2 * len(crowded) > len(people):
        raise _no_name_column(crowded[0])
    pairs = [(line, cells) for line, cells, _class in people if len(cells) == 2]
    last_first = table.delimiter in set(",，;；") or _last_names_lead([pair[1] for pair in pairs])
    if pairs:
        guess = (
            _("There are no headings, so the last name was taken to come first.")
            if last_first
            else _("There are no headings, so the first name was taken to come first.")
        )
        roster.notes.append(Remark(pairs[0][0], guess))
    for line, cells, classroom in people:
        if len(cells) > 2:
            roster.problems.append(Remark(line, _("There is more than a first and a last name.")))
        else:
            add_pupil(roster, line, _name(cells, last_first), classroom)
    return roster


def _is_title(row: Row, table: Table) -> bool:
    """One cell that a blank line sets off from a table of several columns."""
    if row != table.rows[0] or len(table.rows) < 3 or table.rows[1].line == row.line + 1:
        return False
    widths = [len(_name_cells(one)) for one in table.rows[:TOP_ROWS] if not is_caption(one)]
    return len(widths) > 2 and widths[0] == 1 and min(widths[1:]) > 1


def _no_name_column(line: int) -> Unreadable:
    message = _(
        "Line %(line)d: it is not clear which columns hold the names. "
        "Put the headings “First name” and “Last name” above them."
    )
    return Unreadable(message % {"line": line})


def _other_headings(row: Row) -> bool:
    return bool(columns_of(row).keys() - {vocabulary.Column.PUPIL})


def _one_a_row(table: Table) -> Iterator[Row]:
    """A lone line such as "Mia, Ben, Zoé" is three pupils, and so are Chinese names in a row."""
    for row in table.rows:
        cells = _name_cells(row) if len(row.cells) > 1 else []
        only_names = len(cells) == row.filled
        chinese = all(len(cell) > 1 and CHINESE.fullmatch(cell) for cell in cells)
        listed = table.delimiter in ",，、;；" and table.delimiter != ""
        several = (len(table.rows) == 1 and len(cells) > 2) or (chinese and len(cells) > 1)
        if listed and only_names and several and not _other_headings(row):
            yield from (Row(row.line, [cell]) for cell in cells)
        else:
            yield row


def _name_cells(row: Row) -> list[str]:
    """Row numbers, dates, addresses and the like are not names, and must not be stored."""
    cells = [text for cell in row.cells if cell and (text := cleaned(cell))]
    # Only the first cell can be numbered. Further on, "12 Mill Lane" is an address.
    cells = [cell for cell in [*map(name_in, cells[:1]), *cells[1:]] if cell]
    if len(cells) < 2:
        return cells
    names = [cell for cell in cells if not re.search(r"[\d@]", cell) and re.search(r"\w", cell)]
    if len(names) > 2 and SUFFIXES.fullmatch(names[1]):
        names[:2] = [f"{names[0]} {names[1]}"]
    # "Kind" and "M" can be parts of a name, so such words are dropped only after a whole one.
    whole = 1 if names and (CHINESE.fullmatch(names[0]) or " " in names[0]) else 2
    return names[:whole] + [cell for cell in names[whole:] if not _describes(cell)]


def _describes(cell: str) -> bool:
    return cell.casefold() in vocabulary.SEXES or plain(cell) in vocabulary.PUPILS


def _last_names_lead(pairs: list[list[str]]) -> bool:
    """Offices write last names in capitals, or sort by them. Only they start with "van"."""
    if all(in_capitals(left) and not right.isupper() for left, right in pairs):
        return True
    if any(left[0].islower() and right[0].isupper() for left, right in pairs):
        return True
    left, right = ([alphabetical(pair[side]) for pair in pairs] for side in (0, 1))
    return len(pairs) >= ENOUGH_TO_SEE_ORDER and left == sorted(left) and right != sorted(right)


def _name(cells: list[str], last_first: bool) -> Name:
    if len(cells) < 2:
        return split_whole("".join(cells))
    if CHINESE.fullmatch("".join(cells)):
        family, given = sorted(cells, key=len)
        return joined(given, family)
    return Name(cells[1], cells[0]) if last_first else Name(cells[0], cells[1])
