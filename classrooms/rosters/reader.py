"""The one reader of class lists: pasted text, uploaded files and `import_roster` all come here."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from classrooms.rosters import columns, limits, linked, opening
from classrooms.rosters.delimited import read_table
from classrooms.rosters.layout import Remembered, add_table, look_of
from classrooms.rosters.roster import (
    Choices,
    Remark,
    Roster,
    Row,
    Table,
    TooManyRows,
    Unreadable,
)
from classrooms.rosters.splitting import cleaned
from classrooms.rosters.vocabulary import ADULTS, plain

MARKUP = re.compile(r'\W{0,9}<(?:\?xml|!doctype|html|table|meta)|\s*\[?\s*\{(?:\s*"|\\rtf)', re.I)
UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuil|feuille|hoja|工作表) ?\d*", re.IGNORECASE)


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
        alike = look_of(table) == look_of(tables[0])
        named = len(tables) > 1 and not UNNAMED_SHEET.fullmatch(table.title)
        table = table._replace(title=cleaned(table.title)[:31] if named else "")
        add_table(roster, table, choices if alike else Choices(), remembered, for_one_class)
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
