"""The one reader of class lists: pasted text, uploaded files and `import_roster` all come here."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from classrooms.rosters import archives
from classrooms.rosters.decoding import decode
from classrooms.rosters.delimited import read_table
from classrooms.rosters.headings import find_headings, resolved
from classrooms.rosters.headless import read_headless
from classrooms.rosters.oneroster import read_oneroster
from classrooms.rosters.roster import (
    MOST_BYTES,
    MOST_ROWS,
    Roster,
    Table,
    TooLarge,
    TooManyRows,
    Unreadable,
)
from classrooms.rosters.rows import read_rows
from classrooms.rosters.splitting import cleaned
from classrooms.rosters.vocabulary import ADULTS, Column, plain

# Old Excel and Word files, PDF, RTF, pictures, and web pages that are named .xls.
OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
MARKUP = re.compile(r'\W{0,9}<(?:\?xml|!doctype|html|table|meta)|\s*\[?\s*\{\s*"', re.IGNORECASE)
UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuil|feuille|hoja|工作表) ?\d*", re.IGNORECASE)


def read_roster(content: bytes | str) -> Roster:
    """Raises Unreadable if the list holds no pupil or is past a limit."""
    if len(content) > MOST_BYTES:
        raise TooLarge
    roster = _read_text(content) if isinstance(content, str) else _read_file(content)
    if len(roster.entries) + len(roster.problems) > MOST_ROWS:
        raise TooManyRows
    if roster.problems and not roster.entries:
        raise Unreadable(_("Line %(line)d: %(message)s") % roster.problems[0]._asdict())
    if not roster.entries:
        raise Unreadable(_("There are no pupils in this list."))
    roster.notes.sort()
    return roster


def _other_format() -> Unreadable:
    return Unreadable(
        _("This kind of file cannot be read. Save it as XLSX or CSV, or copy and paste the names.")
    )


def _read_file(content: bytes) -> Roster:
    if content.startswith(OTHER_FORMATS):
        raise _other_format()
    if not content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_text(decode(content))
    parts = archives.unpack(content)
    if archives.is_workbook(parts):
        return _read_workbook(archives.sheets(parts))
    files = {
        name: part
        for path, part in parts.items()
        if not (name := re.split(r"[/\\]", path)[-1].lower()).startswith(".")
    }
    if "users.csv" in files:
        return read_oneroster(files)
    if "manifest.csv" in files or "enrollments.csv" in files:
        raise Unreadable(_("The zip file has no users.csv."))
    raise _other_format()


def _read_text(text: str) -> Roster:
    if MARKUP.match(text[:200]):
        raise _other_format()
    return _read_table(read_table(text))


def _read_table(table: Table) -> Roster:
    found = find_headings(table.rows)
    if found is None:
        return read_headless(table)
    if not resolved(found[1]).keys() & {Column.FIRST, Column.WHOLE, Column.WHOLE_LAST_FIRST}:
        message = _("Line %(line)d has no heading for first names. Add “First name”.")
        raise Unreadable(message % {"line": table.rows[found[0]].line})
    return read_rows(table.rows, *found)


def _read_workbook(sheets: list[Table]) -> Roster:
    """With a sheet for each class, a sheet's title is its class."""
    sheets = [_opened_in_one_column(sheet) for sheet in sheets if plain(sheet.title) not in ADULTS]
    lists = [sheet for sheet in sheets if find_headings(sheet.rows)] or sheets
    roster = Roster()
    for sheet in lists:
        part = _read_table(sheet)
        if len(lists) > 1 and not UNNAMED_SHEET.fullmatch(sheet.title):
            title = cleaned(sheet.title)[:31]
            part.entries = [replace(one, classroom=one.classroom or title) for one in part.entries]
        roster.extend(part)
    return roster


def _opened_in_one_column(sheet: Table) -> Table:
    """Excel puts a CSV file with another country's separator all into column A."""
    if any(cell.strip() for row in sheet.rows for cell in row.cells[1:]):
        return sheet
    table = read_table("\n".join(" ".join(row.cells[0].splitlines()) for row in sheet.rows))
    rows = [row._replace(line=sheet.rows[row.line - 1].line) for row in table.rows]
    return Table(rows, sheet.title, table.delimiter)
