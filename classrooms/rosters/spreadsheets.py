"""Opens XLSX, XLS and ODS files. Only `opening` imports this."""

import io
import struct
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring, iterparse
from olefile import OleFileIO
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from classrooms.rosters import limits

ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
XLS_SHEET, XLS_ROW, XLS_END, XLS_HIDDEN = 0x85, 0x208, 0x0A, 0x20

# The first and last (row, column), from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]


def open_book(content: bytes, archive: ZipFile | None) -> dict[str, Any]:
    """A sheet's `rows` are [line, cells, what merged cells above add by column]."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    # calamine gives no hidden rows, and no merged cells of ODS.
    ods = _ods(archive) if archive and "content.xml" in archive.namelist() else None
    sheets, row_count, size = [], 0, 0
    for index, about in enumerate(book.sheets_metadata):
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_index(index, load_merged_cells=not ods)
        found = {}
        for at, values in enumerate(sheet.to_python(skip_empty_area=False)):
            cells = [_text(value) for value in values[: limits.MOST_COLUMNS]] if any(values) else []
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                found[at] = cells
                row_count += len(found) > 1
                size += sum(1 + len(cell) // 30 for cell in cells)
            if row_count > limits.MOST_ROWS + limits.TOP_ROWS or size > limits.MOST_CELLS:
                return {"refused": "unpacked" if size > limits.MOST_CELLS else "rows"}
        hidden, merges = ods[index] if ods else ([], sheet.merged_cell_ranges)
        if not ods:
            hidden = list(_xlsx(archive, about.name) if archive else _xls(content, index))
        covers: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        for (top, left), (bottom, _right) in merges:
            for text in found.get(top, [])[left : left + 1]:
                for at in range(top + 1, min(bottom, top + limits.MOST_ROWS) + 1):
                    covers[at].append((left, text))
        unseen = found.keys() & hidden
        rows = [[at + 1, cells, covers[at]] for at, cells in found.items() if at not in unseen]
        sheets.append({"title": about.name, "rows": rows, "hidden": [at + 1 for at in unseen]})
    return {"sheets": sheets}


def _text(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return (f"{value:.0f}" if whole else str(value))[: limits.LONGEST_CELL]


def _xlsx(archive: ZipFile, title: str) -> Iterator[int]:
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(one for one in sheets if one.get("name") == title)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    path = next(one.attrib["Target"] for one in links if one.get("Id") == link)
    line = 0
    for _event, row in iterparse(archive.open("xl/" + path.lstrip("/").removeprefix("xl/"))):
        if row.tag.endswith("}row"):
            line = int(row.get("r", line + 1))
            if row.get("hidden") in {"1", "true"}:
                yield line - 1
            row.clear()


def _xls(content: bytes, index: int) -> Iterator[int]:
    file = OleFileIO(io.BytesIO(content))
    stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()

    def records(at: int, wanted: int) -> Iterator[int]:
        while (head := struct.unpack_from("<HH", stream, at))[0] != XLS_END:
            if head[0] == wanted:
                yield at + 4
            at += 4 + head[1]

    [start] = struct.unpack_from("<I", stream, list(records(0, XLS_SHEET))[index])
    for at in records(start, XLS_ROW):
        if stream[at + 12] & XLS_HIDDEN:
            yield struct.unpack_from("<H", stream, at)[0]


def _ods(archive: ZipFile) -> list[tuple[list[int], list[Merge]]]:
    def count(element: Element, what: str) -> int:
        return int(element.get(f"{ODS}number-{what}", 1))

    sheets: list[tuple[list[int], list[Merge]]] = [([], [])]
    at = 0
    for _event, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{ODS}table":
            sheets.append(([], []))
            at = 0
        elif element.tag == f"{ODS}table-row":
            (hidden, merges), column = sheets[-1], 0
            if element.get(f"{ODS}visibility", "visible") != "visible":
                hidden += range(at, at + min(count(element, "rows-repeated"), limits.MOST_ROWS))
            for cell in element:
                if (span := count(cell, "rows-spanned")) > 1:
                    merges.append(((at, column), (at + span - 1, column)))
                column += count(cell, "columns-repeated")
            at += count(element, "rows-repeated")
            element.clear()
    return sheets
