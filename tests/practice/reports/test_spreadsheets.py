import io
import sys

from openpyxl import load_workbook

from practice.reports.spreadsheets import download


def test_no_character_makes_a_workbook_unreadable():
    def in_xml(code):
        ranges = [(0x9, 0xA), (0xD, 0xD), (0x20, 0xD7FF), (0xE000, 0xFFFD), (0x10000, 0x10FFFF)]
        return any(first <= code <= last for first, last in ranges)

    codes = [*range(0x10100), *range(sys.maxunicode - 255, sys.maxunicode + 1)]
    # XML reads a carriage return as a line feed.
    codes.remove(0xD)
    parts = [codes[start : start + 4096] for start in range(0, len(codes), 4096)]
    file = download([["".join(map(chr, part))] for part in parts], name="3b", xlsx=True).content
    read = [text for (text,) in load_workbook(io.BytesIO(file)).active.values]
    assert read == ["".join(map(chr, filter(in_xml, part))) for part in parts]
