"""Turns the rows under a list's headings into pupils."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from classrooms.models import NAME_LENGTH
from classrooms.names import Name
from classrooms.rosters import vocabulary
from classrooms.rosters.headings import NAMING, Columns, columns_of, resolved
from classrooms.rosters.roster import Entry, Remark, Roster, Row
from classrooms.rosters.splitting import cleaned, joined, name_in, split
from classrooms.rosters.vocabulary import Column, plain

# Titles, page numbers and the like.
CAPTION = re.compile(
    r"^#|^//|^```|[:：]|名单|名册|^(?:共|合计|总计)\s?\d|\b20\d\d\b"
    r"|^\d+ (?:pupils|students|rows|schüler|élèves|alumn)"
    r"|^(?:class|klasse|classe|clase|grade|year|grupo|curso|page|seite|página) ?\d"
    r"|\b(?:class list|roster|klassenliste|schülerliste|namensliste|liste des?|lista(?:do)? de)\b"
    r"|^(?:printed|exported|generated|end of|gedruckt|erstellt|imprimé|édité|impreso)\b",
    re.IGNORECASE,
)
SECTION = re.compile(
    r"(?:class|klasse|classe|clase|grupo|班级)\b[ :：]*(.{1,12}?):?", re.IGNORECASE
)
SEVERAL_CLASSES = re.compile(r"\d\w*(?:, ?\d\w*)+")
ONLY_A_STREAM = re.compile(r"[A-Za-z]|\(?\d{1,2}\)?班?")


def is_caption(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell.strip()]
    text = cleaned(filled[0])
    opening = vocabulary.words(text)[:1]
    if opening and opening[0] in vocabulary.TOTALS and _only_counts(" ".join(filled)):
        return True
    alone = len(filled) == 1 or text.startswith("#") or text.endswith((":", "："))
    return alone and bool(CAPTION.search(name_in(text)) or CAPTION.match(text))


def _only_counts(text: str) -> bool:
    """True for "Total: 24 pupils", but "Sum Yee, 3a" is a child."""
    rest = [word for word in vocabulary.words(text)[1:] if word.isalpha()]
    return all(
        word in vocabulary.FILLERS or word in vocabulary.TOTALS or word == "人" for word in rest
    )


def left_out(row: Row) -> Remark:
    return Remark(row.line, _("Left out: a title, a total or a remark."))


def first_class_taken(line: int) -> Remark:
    return Remark(line, _("In several classes. The first one was taken."))


def sections(rows: Iterable[Row]) -> dict[int, str]:
    """By line, the classes of a list that has several under titles such as "Class 3a"."""
    found = {
        row.line: match[1]
        for row in rows
        if (match := SECTION.fullmatch(" ".join(row.cells).strip()[:100]))
        and any(map(str.isdigit, match[1]))
    }
    return found if len(set(found.values())) > 1 else {}


def add_pupil(roster: Roster, line: int, name: Name, classroom: str) -> None:
    if problem := _fault(name, classroom):
        roster.problems.append(Remark(line, problem))
        return
    if "?" in str(name):
        roster.notes.append(Remark(line, _("The name has a “?”. A letter may have been lost.")))
    roster.entries.append(Entry(line, name, classroom))


def _fault(name: Name, classroom: str) -> str:
    if not name.first:
        return _("There is no first name.")
    if "\ufffd" in f"{name}{classroom}":
        return _("Some letters are damaged. Save the list again as XLSX or as CSV UTF-8.")
    if not re.search(r"[^\d\s.,:/-]", name.first):
        return _("There is a number where the name should be.")
    if max(len(name.first), len(name.last), len(classroom)) > NAME_LENGTH:
        return _("A name is longer than %(most)d letters.") % {"most": NAME_LENGTH}
    return ""


def read_rows(rows: list[Row], headings: int, found: Columns) -> Roster:
    """`headings` is the index of the row of headings."""
    roster, columns, width = Roster(), resolved(found), len(rows[headings].cells)
    titles, section = sections(rows), ""
    years: list[str] = []
    if _side_by_side(rows[headings], columns):
        twice = _("Two columns have the same heading. Only the first was read.")
        roster.notes.append(Remark(rows[headings].line, twice))
    for index, row in enumerate(rows):
        section = titles.get(row.line, section)
        if index == headings or row.line in titles:
            continue
        if index < headings or is_caption(row) or _stray_cell(row, columns):
            roster.notes.append(left_out(row))
        elif again := _headings_again(row, columns):
            columns, width = resolved(again), len(row.cells)
        elif reason := _not_a_pupil(row, columns):
            roster.notes.append(Remark(row.line, reason))
        elif fault := _row_fault(row, columns, width):
            roster.problems.append(Remark(row.line, fault))
        else:
            classroom = cleaned(row.cell(columns.get(Column.CLASS)))
            if SEVERAL_CLASSES.fullmatch(classroom):
                roster.notes.append(first_class_taken(row.line))
                classroom = classroom.partition(",")[0]
            add_pupil(roster, row.line, _name(row, columns), classroom or section)
            if len(years) < len(roster.entries):
                years.append(cleaned(row.cell(columns.get(Column.YEAR))))
    roster.entries = _with_years(roster.entries, years)
    return roster


def _side_by_side(headings: Row, columns: Columns) -> bool:
    cells = [plain(cell) for cell in headings.cells]
    return any(cells.count(cells[place]) > 1 for kind, place in columns.items() if kind in NAMING)


def _stray_cell(row: Row, columns: Columns) -> bool:
    filled = [place for place, cell in enumerate(row.cells) if cell.strip()]
    return len(filled) == 1 and filled[0] not in columns.values()


def _headings_again(row: Row, columns: Columns) -> Columns | None:
    """Printed lists repeat their headings on each page."""
    places = [place for column, place in columns.items() if column in NAMING]
    if not all(vocabulary.heading(row.cell(place)) for place in places):
        return None
    again = columns_of(row)
    return again if NAMING.intersection(again) else None


def _not_a_pupil(row: Row, columns: Columns) -> str:
    role, status, enabled = (
        plain(row.cell(columns[column])) if column in columns else ""
        for column in (Column.ROLE, Column.STATUS, Column.ENABLED)
    )
    if role in vocabulary.ADULTS or status in vocabulary.ADULTS:
        return _("Left out: not a pupil.")
    if status in vocabulary.GONE or enabled in vocabulary.NO:
        return _("Left out: no longer at the school.")
    return ""


def _row_fault(row: Row, columns: Columns, width: int) -> str:
    role = plain(row.cell(columns.get(Column.ROLE)))
    if role and role not in vocabulary.PUPILS:
        return _("The role does not say whether this is a pupil.")
    # A stray separator shifts the cells, and an address could end up as a name or a class.
    if Column.CLASS in columns and any(cell.strip() for cell in row.cells[width:]):
        return _("There are more cells than headings.")
    return ""


def _name(row: Row, columns: Columns) -> Name:
    def part(column: Column) -> str:
        return name_in(row.cell(columns[column])) if column in columns else ""

    if Column.WHOLE in columns:
        return split(part(Column.WHOLE))
    if Column.WHOLE_LAST_FIRST in columns:
        return split(part(Column.WHOLE_LAST_FIRST), last_first=True)
    first = part(Column.FIRST)
    last = part(Column.USED_LAST) or f"{part(Column.LAST)} {part(Column.SECOND_LAST)}".strip()
    # "Name" beside "Vorname" holds the last name, but beside "First name" sometimes the whole.
    if Column.NAME in columns and columns[Column.NAME] == columns[Column.LAST]:
        last = last.removeprefix(f"{first} ")
    return joined(first, last) if first else Name("")


def _with_years(entries: list[Entry], years: list[str]) -> list[Entry]:
    """Where the class is only "A" and the year stands beside it, 3 A and 4 A are two classes."""
    seen = defaultdict(set)
    for entry, year in zip(entries, years, strict=True):
        if ONLY_A_STREAM.fullmatch(entry.classroom):
            seen[entry.classroom].add(year)
    if all(len(found) == 1 for found in seen.values()):
        return entries
    return [
        replace(entry, classroom=f"{year} {entry.classroom}".strip()[:NAME_LENGTH])
        if entry.classroom in seen
        else entry
        for entry, year in zip(entries, years, strict=True)
    ]
