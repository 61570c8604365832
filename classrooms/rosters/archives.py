"""Opens zip files and Excel workbooks, in memory and within the limits."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from classrooms.rosters.roster import (
    MEGABYTE,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_UNPACKED,
    TOP_ROWS,
    Row,
    Table,
    TooManyRows,
    Unreadable,
    within_limit,
)

MOST_PARTS = 1000
ROWS_IN_A_SHEET = 2**20
VALUE_OR_ROW_END = re.compile(rb"</(?:\w+:)?(v|is|row)>")


def _damaged() -> Unreadable:
    return Unreadable(_("The file is damaged or protected by a password. Save it again."))


def unpack(content: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = [part for part in archive.infolist() if not part.is_dir()]
            if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
                message = _(
                    "Unpacked, the file is over %(size)d MB. Save only the names and classes."
                )
                raise Unreadable(message % {"size": MOST_UNPACKED // MEGABYTE})
            # Only these methods, read with a length, stop at the size that the file declares.
            if {part.compress_type for part in parts} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise _damaged()
            return {part.filename: archive.open(part).read(part.file_size) for part in parts}
    except Unreadable:
        raise
    except Exception as error:  # zipfile documents one kind of error, and raises a dozen
        raise _damaged() from error


def is_workbook(parts: dict[str, bytes]) -> bool:
    return "xl/workbook.xml" in parts


def sheets(parts: dict[str, bytes]) -> list[Table]:
    # Imported here, since it costs each web process about 10 MB.
    from openpyxl import load_workbook

    # openpyxl takes seconds over a long sheet, so its rows are counted first.
    for name, xml in parts.items():
        if name.startswith("xl/worksheets/"):
            _refuse_long_sheet(xml)
    checked = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            with zipfile.ZipFile(checked, "w") as archive:
                for name, xml in parts.items():
                    archive.writestr(name, xml)
            book = load_workbook(checked, read_only=True, data_only=True, keep_links=False)
            return _tables(sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    except Unreadable:
        raise
    except Exception as error:  # broken XML comes out of openpyxl as any kind of error
        raise _damaged() from error


def _refuse_long_sheet(xml: bytes) -> None:
    rows, previous = 0, b"row"
    for tag in VALUE_OR_ROW_END.finditer(xml):
        rows += tag[1] == b"row" != previous
        previous = tag[1]
        if rows > MOST_ROWS + TOP_ROWS:
            raise TooManyRows


def _tables(worksheets: Iterable[Any]) -> list[Table]:
    tables, room = [], MOST_ROWS
    for sheet in worksheets:
        rows = within_limit(_rows(sheet), room + TOP_ROWS)
        room -= max(len(rows) - 1, 0)
        if rows:
            tables.append(Table(rows, title=sheet.title))
    return tables


def _rows(sheet: Any) -> Iterator[Row]:
    # Programs other than Excel often state a wrong size.
    sheet.reset_dimensions()
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        if line > ROWS_IN_A_SHEET:
            raise TooManyRows
        cells = [_text(value) for value in values[:MOST_COLUMNS]]
        if any(cell.strip() for cell in cells):
            yield Row(line, cells)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # Excel writes a carriage return inside a cell this way.
    return "" if value is None else str(value).replace("_x000D_", " ")
