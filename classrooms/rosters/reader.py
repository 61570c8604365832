"""The one reader of class lists: pasted text, uploaded files and `import_roster` all come here."""

import json
import re
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from classrooms.rosters import columns, limits, linked, opening
from classrooms.rosters.delimited import read_table
from classrooms.rosters.roster import (
    Choices,
    Remark,
    Roster,
    Row,
    Shown,
    Table,
    TooManyRows,
    Unreadable,
)
from classrooms.rosters.rows import is_caption, read_rows
from classrooms.rosters.splitting import CHINESE, cleaned
from classrooms.rosters.vocabulary import ADULTS, Column, Hint, heading, plain
from classrooms.text import fingerprint

MARKUP = re.compile(r'\W{0,9}<(?:\?xml|!doctype|html|table|meta)|\s*\[?\s*\{(?:\s*"|\\rtf)', re.I)
UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuil|feuille|hoja|工作表) ?\d*", re.IGNORECASE)
SAMPLES = 3

# The columns that were chosen before, by the fingerprint of their headings.
Remembered = Mapping[str, tuple[Column, ...]]


def read_roster(
    content: bytes | str,
    choices: Choices | None = None,
    remembered: Remembered | None = None,
    *,
    for_one_class: bool = False,
) -> Roster:
    """Raises Unreadable. A list in which other choices may find pupils comes back without any."""
    if len(content) > limits.MOST_BYTES:
        message = _("The list is larger than %(size)d MB. Save only the names and classes.")
        raise Unreadable(message % {"size": limits.MOST_BYTES // limits.MEGABYTE})
    choices = choices or Choices()
    opened = (
        {"text": content} if isinstance(content, str) else open_apart(content, choices.encoding)
    )
    return read_opened(opened, choices, remembered or {}, for_one_class=for_one_class)


def open_apart(content: bytes, encoding: str = "") -> dict[str, Any]:
    """`opening.open_file` in a process of its own."""
    try:
        done = subprocess.run(
            [sys.executable, "-m", opening.__name__, encoding],
            input=content,
            capture_output=True,
            check=True,
            timeout=limits.MOST_SECONDS,
            cwd=Path(__file__).parents[2],
        )
    except subprocess.SubprocessError:
        return {"refused": "damaged"}
    return dict(json.loads(done.stdout))


def _refusal(cause: str) -> Unreadable:
    unpacked = _("Unpacked, the file is over %(size)d MB. Save only the names and classes.")
    messages = {
        "unpacked": unpacked % {"size": limits.MOST_UNPACKED // limits.MEGABYTE},
        "damaged": _(
            "The file is damaged, too large or protected by a password. "
            "Copy the names and classes into a new file."
        ),
        "format": _(
            "This kind of file cannot be read. Save it as XLSX or CSV, or copy and paste the names."
        ),
        "zip": _("The zip file has no users.csv, students.csv or Student.csv."),
    }
    return TooManyRows() if cause == "rows" else Unreadable(messages[cause])


def read_opened(
    opened: dict[str, Any], choices: Choices, remembered: Remembered, *, for_one_class: bool = False
) -> Roster:
    """The choices are about the first table, and hold for all others that look like it."""
    roster = Roster()
    roster.encoding = opened.get("encoding", "")
    tables = [table for table in _tables(opened, roster) if table.rows]
    tables = [table for table in tables if columns.find_headings(table.rows)] or tables
    if not tables:
        raise Unreadable(_("There are no pupils in this list."))
    for table in tables:
        alike = _look(table) == _look(tables[0])
        named = len(tables) > 1 and not UNNAMED_SHEET.fullmatch(table.title)
        table = table._replace(title=cleaned(table.title)[:31] if named else "")
        _read(roster, table, choices if alike else Choices(), remembered, for_one_class)
    if len(roster.entries) + len(roster.problems) > limits.MOST_ROWS:
        raise TooManyRows
    roster.notes.sort()
    return roster


def _tables(opened: dict[str, Any], roster: Roster) -> list[Table]:
    if "refused" in opened or MARKUP.match(opened.get("text", "")[:200]):
        raise _refusal(opened.get("refused", "format"))
    if "text" in opened:
        return [read_table(opened["text"])]
    if "files" in opened:
        if not opened["files"].keys() & linked.PEOPLE:
            raise _refusal("zip" if opened["files"] else "format")
        return [linked.join_files(opened["files"], roster)]
    tables = []
    for sheet in (one for one in opened["sheets"] if plain(one["title"]) not in ADULTS):
        roster.notes += [Remark(line, _("Left out: a hidden row.")) for line in sheet["hidden"]]
        rows = [Row(line, cells, dict(covered)) for line, cells, covered in sheet["rows"]]
        table = Table(rows, sheet["title"])
        if all(len(row.cells) == 1 for row in rows):
            # Excel puts a CSV file with another country's separator all into column A.
            table = read_table(
                "\n".join(" ".join(r.cells[0].splitlines()) for r in rows), table.title
            )
            table.rows[:] = [row._replace(line=rows[row.line - 1].line) for row in table.rows]
        tables.append(table)
    return tables


def _fingerprint(row: Row) -> str:
    return fingerprint("|".join(map(plain, row.cells)).rstrip("|"))


def _look(table: Table) -> str:
    return _fingerprint(found) if (found := columns.find_headings(table.rows)) else ""


def _read(
    roster: Roster, table: Table, choices: Choices, remembered: Remembered, for_one_class: bool
) -> None:
    known = next((r for r in table.rows[: limits.TOP_ROWS] if _fingerprint(r) in remembered), None)
    start = known or columns.find_headings(table.rows)
    if not start and not choices.headings and len(choices.columns) < 2:
        table = _one_a_row(table)
    named, start = bool(start), start or _first_row(table.rows)
    # "Nome, Cognome, Classe" is headings, though they do not tell where the names are.
    seems_headed = named or bool(columns.headings_in(start).keys() - {Hint.PUPIL, Hint.TEACHER})
    headed = seems_headed if choices.headings is None else choices.headings
    rows = [row for row in table.rows if row.line >= start.line + headed and not is_caption(row)]

    guessed = False
    places: columns.Places
    if chosen := choices.columns or (headed and remembered.get(_fingerprint(start))):
        places = {place: kind for place, kind in enumerate(chosen) if kind is not Column.UNUSED}
    elif headed and seems_headed:
        places = columns.by_headings(start, rows, for_one_class=for_one_class)
        roster.warnings += _warnings(start, rows, places)
    else:
        commas = not headed and table.delimiter in set(",，;；")
        places, guessed = columns.by_cells(rows, commas=commas), True

    if not roster.columns:
        roster.columns = _shown(start if headed else Row(0, []), rows, places)
        roster.line, roster.guessed = start.line, guessed
        roster.fingerprint = _fingerprint(start) if headed else ""
    if {Column.FIRST, *columns.WHOLE}.intersection(places.values()):
        read_rows(roster, table, places, start=start, headed=headed, guessed=guessed)
    else:
        unclear = _("It is not clear which column holds the first names.")
        roster.problems.append(Remark(start.line, unclear))


def _first_row(rows: list[Row]) -> Row:
    """Below any titles. One cell that a blank line sets off from wider rows is a title too."""
    rest = [row for row in rows[: limits.TOP_ROWS] if not is_caption(row)] or rows
    set_off = len(rest) > 2 and rest[1].line > rest[0].line + 1 and len(rest[0].filled) == 1
    return rest[1] if set_off and all(len(row.filled) > 1 for row in rest[1:]) else rest[0]


def _one_a_row(table: Table) -> Table:
    """A lone line such as "Mia, Ben, Zoé" is three pupils, and so are Chinese names in a row."""
    rows, lone = [], len(table.rows) == 1
    for row in table.rows:
        cells = [cell.strip() for cell in row.filled]
        chinese = all(len(cell) > 1 and CHINESE.fullmatch(cell) for cell in cells)
        several = table.delimiter in set(",，、;；") and (chinese or (lone and len(cells) > 2))
        if several and all(columns.is_name(cell) and cell[-1] != "班" for cell in cells):
            rows += [Row(row.line, [cell]) for cell in cells]
        else:
            rows.append(row)
    return table._replace(rows=rows)


def _warnings(headings: Row, rows: list[Row], places: columns.Places) -> list[Remark]:
    found, cells, messages = columns.headings_in(headings), list(map(plain, headings.cells)), []
    if any(cells.count(cells[at]) > 1 for at, kind in places.items() if kind in columns.NAMING):
        messages.append(_("Two columns have the same heading. Only the first was read."))
    for at in (found[kind] for kind in (Column.YEAR, Hint.TEACHER) if kind in found):
        if Column.CLASS not in places.values() and len({row.cell(at) for row in rows} - {""}) > 1:
            message = _("No column was taken for the class, although “%(heading)s” differs.")
            messages.append(message % {"heading": cleaned(headings.cells[at])})
    return [Remark(headings.line, message) for message in messages]


def _shown(headings: Row, rows: list[Row], places: columns.Places) -> list[Shown]:
    """Birth dates, addresses and passwords are not put on the screen."""
    shown, top = [], rows[: limits.TOP_ROWS]
    for place in range(max(len(row.cells) for row in [headings, *top])):
        title = headings.cell(place)
        private = place not in places and (heading(title) or [None])[0] is Hint.PRIVATE
        cells = dict.fromkeys(cleaned(row.cell(place))[:40] for row in ([] if private else top))
        samples = list(filter(None, cells))[:SAMPLES]
        shown.append(Shown(places.get(place, Column.UNUSED), cleaned(title), samples))
    return shown
