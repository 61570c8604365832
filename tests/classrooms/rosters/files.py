"""Made-up class lists, saved as offices save them."""

import io
import zipfile

import xlwt
from openpyxl import Workbook

from classrooms.rosters.opening import open_file
from classrooms.rosters.reader import read_opened
from classrooms.rosters.roster import Choices
from classrooms.rosters.vocabulary import Column


def roster_of(content, columns="", headings=None, encoding=""):
    """As `read_roster`, but without starting a process for each file."""
    choices = Choices(tuple(map(Column, columns.split())), headings, encoding)
    opened = {"text": content} if isinstance(content, str) else open_file(content, encoding)
    return read_opened(opened, choices, {})


def read(content, **choices) -> list[str]:
    """Each pupil as first|last|class|group, without the empty ends."""
    return [
        f"{one.name.first}|{one.name.last}|{one.classroom}|{one.group}".rstrip("|")
        for one in roster_of(content, **choices).entries
    ]


def _saved(book) -> bytes:
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def workbook(**sheets) -> bytes:
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    return _saved(book)


# In these three the rows are on the second sheet. `hidden` has lines, and `merged` the first and
# last lines of merged cells in the first column.


def xlsx(rows, hidden=(), merged=()) -> bytes:
    book = Workbook()
    sheet = book.create_sheet("List")
    for row in rows:
        sheet.append(row)
    for line in hidden:
        sheet.row_dimensions[line].hidden = True
    for top, bottom in merged:
        sheet.merge_cells(f"A{top}:A{bottom}")
    return _saved(book)


def xls(rows, hidden=(), merged=()) -> bytes:
    book = xlwt.Workbook()
    book.add_sheet("Empty")
    sheet = book.add_sheet("List", cell_overwrite_ok=True)
    for at, row in enumerate(rows):
        sheet.row(at).hidden = at + 1 in hidden
        for place, cell in enumerate(row):
            sheet.write(at, place, cell)
    for top, bottom in merged:
        sheet.merge(top - 1, bottom - 1, 0, 0)
    return _saved(book)


def ods(rows, hidden=(), merged=(), repeated=1) -> bytes:
    spans, xml = {top: bottom - top + 1 for top, bottom in merged}, ""
    for line, row in enumerate(rows, start=1):
        visibility = "filter" if line in hidden else "visible"
        xml += f'<table:table-row table:visibility="{visibility}"'
        xml += f' table:number-rows-repeated="{repeated}">'
        for place, cell in enumerate(row):
            span = 1 if place else spans.get(line, 1)
            filled = (
                f'<table:table-cell office:value-type="string" table:number-rows-spanned="{span}">'
                f"<text:p>{cell}</text:p></table:table-cell>"
            )
            xml += filled if cell else "<table:covered-table-cell/>"
        xml += "</table:table-row>"
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Empty"></table:table><table:table table:name="List">{xml}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest {spaces}></manifest:manifest>",
            "content.xml": content,
        }
    )


def zipped(files: dict, method=zipfile.ZIP_DEFLATED) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()
