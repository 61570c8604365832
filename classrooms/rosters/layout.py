"""Settles where a table starts and what its columns hold, and has its rows read."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from classrooms.rosters import columns, limits
from classrooms.rosters.roster import (
    Choices,
    Remark,
    Roster,
    Row,
    Shown,
    Table,
)
from classrooms.rosters.rows import is_caption, read_rows
from classrooms.rosters.splitting import CHINESE, cleaned
from classrooms.rosters.vocabulary import Column, Hint, heading, plain
from classrooms.text import fingerprint

SAMPLES = 3

# The columns that were chosen before, by the fingerprint of their headings.
Remembered = Mapping[str, tuple[Column, ...]]


def _fingerprint(row: Row) -> str:
    return fingerprint("|".join(map(plain, row.cells)).rstrip("|"))


def look_of(table: Table) -> str:
    """Equal for tables with the same headings, or with none."""
    return _fingerprint(found) if (found := columns.find_headings(table.rows)) else ""


def add_table(
    roster: Roster, table: Table, choices: Choices, remembered: Remembered, for_one_class: bool
) -> None:
    """What was chosen now wins over what was chosen before, and that over a guess."""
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
