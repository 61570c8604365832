"""Turns rows into pupils, once it is known what the columns hold."""

import re
from collections.abc import Iterable
from statistics import median_high

from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.models import NAME_LENGTH
from classrooms.names import Name
from classrooms.rosters import dates, vocabulary
from classrooms.rosters.columns import (
    CLASS_NAME,
    NAMING,
    ONLY_A_STREAM,
    Places,
    by_headings,
    find_headings,
    is_name,
)
from classrooms.rosters.roster import Entry, Remark, Roster, Row, Table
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
SECTION = re.compile(r"(?i:class|klasse|classe|clase|grupo|班级)\b[ :：]*(?=.*\d)(.{1,12}?):?")
# What a spreadsheet makes of 3-1, 3/1 or "3 a".
DATE = re.compile(
    r"\d+[-./]\d+[-./]\d{2,4}.*|\d{4}[-./]\d+[-./]\d+|\d+:\d\d.*|\d+月\d+日"
    r"|\d\d?[-.] ?(?i:jan|feb|mar|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])"
)
COUNTING = {*vocabulary.TOTALS, *vocabulary.FILLERS, "人"}


def is_caption(row: Row) -> bool:
    text = cleaned(row.filled[0])
    if "".join(vocabulary.words(text)[:1]) in vocabulary.TOTALS:
        # "Total: 24 pupils" is one, but "Sum Yee, 3a" is a child.
        rest = vocabulary.words(" ".join(row.filled))
        if all(word in COUNTING for word in rest if word.isalpha()):
            return True
    alone = len(row.filled) == 1 or text.startswith("#") or text.endswith((":", "："))
    return alone and bool(CAPTION.search(name_in(text)) or CAPTION.match(text))


def sections(rows: Iterable[Row]) -> dict[int, str]:
    """By line, the classes of a list that has several under titles such as "Class 3a"."""
    titles = {row.line: SECTION.fullmatch(" ".join(row.cells).strip()[:100]) for row in rows}
    found = {line: match[1] for line, match in titles.items() if match}
    return found if len(set(found.values())) > 1 else {}


def read_rows(
    roster: Roster, table: Table, places: Places, *, start: Row, headed: bool, guessed: bool
) -> None:
    """`start` is the row of headings or, without `headed`, that of the first pupil."""
    rows, classroom, titles, headings = table.rows, table.title, sections(table.rows), start
    canvas = headed and {"student", "section"} <= set(map(plain, start.cells))
    usual = max(median_high(len(row.cells) for row in rows), max(places) + 1)
    for row in rows:
        classroom = titles.get(row.line, classroom)
        if (headed and row is start) or row.line in titles:
            continue
        naming = [row.cell(place) for place, kind in places.items() if kind in NAMING]
        stray = len(row.filled) == 1 and not any(row.cell(place).strip() for place in places)
        if row.line < start.line or (headed and stray) or is_caption(row):
            roster.notes.append(Remark(row.line, _("Left out: a title, a total or a remark.")))
        elif headed and row.filled == headings.filled:
            continue  # printed lists repeat their headings on each page
        elif headed and all(map(vocabulary.heading, naming)) and find_headings([row]):
            headings, places = row, by_headings(row, [])
        elif canvas and plain(row.filled[0]) in vocabulary.NOBODY:
            roster.notes.append(Remark(row.line, _("Left out: not a pupil.")))
        elif reason := _why_left_out(row, places):
            roster.notes.append(Remark(row.line, reason))
        elif (
            headed
            and Column.CLASS in places.values()
            and "".join(row.cells[len(headings.cells) :]).strip()
        ):
            # A stray separator shifts the cells, and an address could end up as a name or a class.
            roster.problems.append(Remark(row.line, _("There are more cells than headings.")))
        elif guessed and any(map(is_name, row.cells[usual:])):
            roster.problems.append(
                Remark(row.line, _("There is more than a first and a last name."))
            )
        else:
            _add(roster, row, places, classroom, headed)


def _cells(row: Row, places: Places, kind: Column) -> list[str]:
    covered = row.covered if kind in {Column.CLASS, Column.YEAR, Column.GROUP} else {}
    found = (covered.get(at) or row.cell(at) for at in sorted(places) if places[at] is kind)
    return [text for cell in found if (text := cleaned(cell))]


def _why_left_out(row: Row, places: Places) -> str:
    said = {
        plain(one) for kind in (Column.ROLE, Column.STATUS) for one in _cells(row, places, kind)
    }
    if said.intersection(vocabulary.ADULTS):
        return _("Left out: not a pupil.")
    days = [day for cell in _cells(row, places, Column.LEAVING) for day in dates.meanings(cell)]
    if said.intersection(vocabulary.GONE) or (days and max(days) < timezone.localdate()):
        return _("Left out: no longer at the school.")
    return ""


def _add(roster: Roster, row: Row, places: Places, classroom: str, headed: bool) -> None:
    def warn(message: str) -> None:
        roster.warnings.append(Remark(row.line, message))

    name, classroom = (
        _name(row, places, headed),
        " ".join(_cells(row, places, Column.CLASS)) or classroom,
    )
    several = [part.strip() for part in classroom.split(",")]
    fitting = [part for part in several if part[:1].isdigit() or CLASS_NAME.fullmatch(part)]
    if len(several) > 1 and fitting:
        classroom = fitting[0]
        warn(several_classes())
    year = " ".join(_cells(row, places, Column.YEAR))
    if ONLY_A_STREAM.fullmatch(classroom) or not classroom.startswith(year):
        classroom = f"{year} {classroom}".strip()
    if problem := _fault(row, places, name, classroom):
        roster.problems.append(Remark(row.line, problem))
        return
    if "?" in str(name):
        warn(_("The name has a “?”. A letter may have been lost."))
    if DATE.fullmatch(classroom) and all(one.classroom != classroom for one in roster.entries[-1:]):
        message = _("The class “%(name)s” looks like a date. A spreadsheet may have changed it.")
        warn(message % {"name": classroom})
    if any(plain(cell) in vocabulary.NO for cell in _cells(row, places, Column.STATUS)):
        warn(_("The account is switched off, but the pupil was kept."))
    for days in map(dates.meanings, _cells(row, places, Column.LEAVING)):
        if not days or min(days) < timezone.localdate():
            warn(_("The leaving date is not clear, so the pupil was kept."))
    group = " ".join(_cells(row, places, Column.GROUP))
    roster.entries.append(Entry(row.line, name, classroom, group))


def several_classes() -> str:
    return _("In several classes. The first one was taken.")


def _name(row: Row, places: Places, headed: bool) -> Name:
    def part(kind: Column) -> str:
        return " ".join(filter(None, map(name_in, _cells(row, places, kind))))

    first = part(Column.FIRST)
    last = part(Column.USED_LAST) or f"{part(Column.LAST)} {part(Column.SECOND_LAST)}".strip()
    if whole := part(Column.WHOLE) or part(Column.WHOLE_LAST_FIRST):
        name = split(whole, last_first=not part(Column.WHOLE))
        if first and whole.startswith(f"{first} "):
            return Name(first, last or whole.removeprefix(f"{first} "))
        return joined(first, last or name.last or whole) if first and first != whole else name
    if not headed and not (first and last):
        return split(first or last)  # "Mia Koch" among lines such as "Roth, Uwe"
    return joined(first, last) if first else Name("")


def _fault(row: Row, places: Places, name: Name, classroom: str) -> str:
    if any(plain(role) not in vocabulary.PUPILS for role in _cells(row, places, Column.ROLE)):
        return _("The role does not say whether this is a pupil.")
    if not name.first:
        return _("There is no first name.")
    if "\ufffd" in f"{name}{classroom}":
        return _("Some letters are damaged. Save the list again as XLSX or as CSV UTF-8.")
    if not re.search(r"[^\d\s.,:/-]", name.first):
        return _("There is a number where the name should be.")
    if max(len(name.first), len(name.last), len(classroom)) > NAME_LENGTH:
        return _("A name is longer than %(most)d letters.") % {"most": NAME_LENGTH}
    return ""
