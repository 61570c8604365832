"""Made-up class lists, saved as offices save them."""

import io
import zipfile

from openpyxl import Workbook

from classrooms.rosters.reader import read_roster


def read(content) -> list[str]:
    """Each pupil as first|last|class, without the empty ends."""
    entries = read_roster(content).entries
    return [f"{one.name.first}|{one.name.last}|{one.classroom}".rstrip("|") for one in entries]


def workbook(**sheets) -> bytes:
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def zipped(files: dict, method=zipfile.ZIP_DEFLATED) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()
