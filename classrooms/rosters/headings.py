"""Finds the row of headings, and which column holds what."""

from collections.abc import Sequence

from classrooms.rosters.roster import TOP_ROWS, Row
from classrooms.rosters.vocabulary import ADULTS, PUPILS, Column, heading, plain

Columns = dict[Column, int]
NAMING = frozenset(
    [Column.FIRST, Column.LAST, Column.WHOLE, Column.WHOLE_LAST_FIRST, Column.NAME, Column.PUPIL]
)


def columns_of(row: Row) -> Columns:
    known = [(found, place) for place, cell in enumerate(row.cells) if (found := heading(cell))]
    columns: Columns = {}
    for (column, _rank), place in sorted(known, key=lambda item: item[0][1]):
        columns.setdefault(column, place)
    return columns


def find_headings(rows: Sequence[Row]) -> tuple[int, Columns] | None:
    """The index of the row that names the most columns, one of them for names."""
    best: tuple[int, Columns] | None = None
    for index, row in enumerate(rows[:TOP_ROWS]):
        columns = columns_of(row)
        naming = NAMING.intersection(columns)
        if naming == {Column.PUPIL} and _holds_roles(rows, row, columns[Column.PUPIL]):
            continue
        could_be_a_name = columns.keys() in ({Column.PUPIL}, {Column.LAST})
        if could_be_a_name and index and rows[index - 1].filled == row.filled > 1:
            continue  # "Kind, Anna" among other children
        if naming and (best is None or len(columns) > len(best[1])):
            best = index, columns
    return best


def _holds_roles(rows: Sequence[Row], row: Row, place: int) -> bool:
    others = [plain(other.cell(place)) for other in rows[:TOP_ROWS] if other is not row]
    return 2 * sum(word in PUPILS or word in ADULTS for word in others) >= len(others)


def resolved(columns: Columns) -> Columns:
    """Leaves FIRST and LAST, or one column of whole names."""
    columns = dict(columns)
    vague = columns.pop(Column.NAME, columns.pop(Column.PUPIL, None))
    whole = Column.WHOLE in columns or Column.WHOLE_LAST_FIRST in columns
    if Column.USED_LAST in columns and vague is None:
        columns.setdefault(Column.LAST, columns[Column.USED_LAST])
    if vague is not None and (Column.FIRST in columns) != (Column.LAST in columns):
        columns.setdefault(Column.FIRST, vague)
        columns.setdefault(Column.LAST, vague)
        columns[Column.NAME] = vague
    elif vague is not None and not whole and Column.FIRST not in columns:
        columns[Column.WHOLE] = vague
    if Column.FIRST in columns and Column.LAST in columns:
        columns.pop(Column.WHOLE, None)
        columns.pop(Column.WHOLE_LAST_FIRST, None)
    return columns
