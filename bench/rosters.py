"""How long the class-list reader takes at its limits, in CPU seconds with its child's.

All names are made up.
"""

import io
import os
import zipfile
from collections.abc import Callable

import django
from openpyxl import Workbook

HEADINGS = ["No.", "Last name", "First name", "Class", "Date of birth", "Address"]


def rows(count: int) -> list[list[str]]:
    def row(n: int) -> list[str]:
        letters = "".join(chr(97 + int(digit)) for digit in str(n))
        return [
            str(n),
            f"Mü{letters}",
            f"Zo{letters}",
            f"{n // 25}a",
            "2018-05-04",
            f"{n} Mill Lane",
        ]

    return [HEADINGS, *map(row, range(count))]


def as_csv(count: int) -> bytes:
    return "".join(";".join(row) + "\r\n" for row in rows(count)).encode("cp1252")


def as_xlsx(count: int) -> bytes:
    book, saved = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows(count):
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def bomb() -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("users.csv", bytes(100 * 2**20))
    return saved.getvalue()


LISTS: dict[str, Callable[[], bytes]] = {
    "CSV, 30 pupils": lambda: as_csv(30),
    "CSV, 20,000 pupils": lambda: as_csv(20_000),
    "XLSX, 20,000 pupils": lambda: as_xlsx(20_000),
    "CSV, 60,000 pupils": lambda: as_csv(60_000),
    "XLSX, 25,000 pupils": lambda: as_xlsx(25_000),
    "5 MB of blank rows": lambda: b";;;\n" * (5 * 2**18),
    "zip, 100 MB unpacked": bomb,
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "school.settings"
    django.setup()
    from classrooms.rosters.reader import read_roster
    from classrooms.rosters.roster import Unreadable

    for name, make in LISTS.items():
        content, start = make(), sum(os.times()[:4])
        try:
            outcome = f"{len(read_roster(content).entries)} read"
        except Unreadable:
            outcome = "refused"
        print(f"{name:22} {sum(os.times()[:4]) - start:6.2f} s  {outcome}")


if __name__ == "__main__":
    main()
