"""Reports as CSV and XLSX files, with the numbers that their pages show."""

import csv
import io
from collections.abc import Sequence

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from practice.drills.grades import Column
from practice.exercises.catalogue import KINDS
from practice.reports.gradebook import GameColumn
from practice.reports.operations import Report
from practice.reports.tags import mistake_name, operation_name

# None is an empty cell.
Rows = list[list[str | int | None]]
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Where a comma marks decimals, Excel splits lines at semicolons.
SEMICOLON_LANGUAGES = {"de", "fr", "es"}
FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def operation_rows(report: Report) -> Rows:
    titles = [_("Used"), _("Correct (%)"), _("Used when invited"), _("Invited")]
    named = [f"{operation_name(sign)}: {title}" for sign in Operation for title in titles]
    named += [_("Questions"), _("Usual kind of slip")]
    of_kinds = [_("Questions"), _("Right at the first try")]
    named += [f"{kind.title}: {title}" for kind in KINDS.values() for title in of_kinds]
    rows: Rows = [[_("Pupil"), _("Last name"), _("Rolls"), *named]]
    for row in [*report.rows, report.total]:
        cells: list[str | int | None] = [row.rolls]
        for use in row.uses:
            cells += [use.used, use.right.percent, use.chances.part, use.invited]
        cells += [row.questions, mistake_name(row.usual_slip.mistake) if row.usual_slip else None]
        for share in row.kinds.values():
            cells += [share.whole, share.part if share.whole else None]
        rows.append([*_names(row.pupil), *(cell if row.questions else None for cell in cells)])
    return rows


def gradebook_rows(pupils: Sequence[Pupil], columns: Sequence[Column | GameColumn]) -> Rows:
    titles = [f"{column.title} ({_dated(column)})" for column in columns]
    rows: Rows = [[_("Pupil"), _("Last name"), *titles]]
    for place, pupil in enumerate(pupils):
        rows.append([*_names(pupil), *(column.grades[place].percent for column in columns)])
    rows.append([_("Class average"), None, *(column.mean for column in columns)])
    return rows


def _dated(column: Column | GameColumn) -> str:
    """What the page says under the title."""
    if column.task.withdrawn:
        return _("Withdrawn")
    if column.task.due_on:
        return _("Due %(day)s") % {"day": column.task.due_on}
    return str(timezone.localdate(column.task.created_at))


def _names(pupil: Pupil | None) -> list[str | None]:
    return [pupil.name, pupil.last_name or None] if pupil else [_("Whole class"), None]


def download(rows: Rows, *, name: str, xlsx: bool) -> HttpResponse:
    if xlsx:
        response = HttpResponse(_as_xlsx(rows), content_type=XLSX)
    else:
        response = HttpResponse(_as_csv(rows), content_type="text/csv; charset=utf-8")
    file = f"{slugify(name, allow_unicode=True)}-{timezone.localdate()}.{'xlsx' if xlsx else 'csv'}"
    response["Content-Disposition"] = content_disposition_header(True, file) or ""
    return response


def _as_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if get_language() in SEMICOLON_LANGUAGES else ",")
    writer.writerows([_defused(value) for value in row] for row in rows)
    # Without the byte order mark, Excel reads "Zoé" as "ZoÃ©".
    return text.getvalue().encode("utf-8-sig")


def _defused(value: str | int | None) -> str | int | None:
    risky = isinstance(value, str) and value.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{value}" if risky else value


def _as_xlsx(rows: Rows) -> bytes:
    # Imported here because it adds several megabytes to every web process.
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    for y, row in enumerate(rows, start=1):
        for x, value in enumerate(row, start=1):
            if isinstance(value, str):
                # openpyxl would take "=1+1" for a formula.
                sheet.cell(y, x, ILLEGAL_CHARACTERS_RE.sub("", value)).data_type = "s"
            else:
                sheet.cell(y, x, value)
    for cell in sheet[1]:
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    sheet.sheet_format.defaultColWidth = 16
    sheet.freeze_panes = "B2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
