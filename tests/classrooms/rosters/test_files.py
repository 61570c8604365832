import contextlib
import datetime
import io
import struct
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.rosters.limits import MOST_BYTES, MOST_ROWS, MOST_UNPACKED
from classrooms.rosters.reader import read_roster
from classrooms.rosters.roster import Unreadable
from tests.classrooms.rosters.files import ods, read, roster_of, workbook, xls, xlsx, zipped

HEADINGS = ["Last name", "First name"]
FORMATS = pytest.mark.parametrize("saved", [xlsx, xls, ods])
MERGED = [["Class", "Name"], ["1a", "Ivy"], [None, "Zoé"], ["1b", "Uwe"], [None, "Lou"]]


@FORMATS
def test_a_merged_class_covers_its_rows_and_hidden_rows_are_left_out(saved):
    roster = read_roster(saved([*MERGED, [None, "Tim"]], hidden=[4], merged=[(2, 3), (4, 5)]))
    found = [(one.name.first, one.classroom) for one in roster.entries]
    assert found == [("Ivy", "1a"), ("Zoé", "1a"), ("Lou", "1b"), ("Tim", "")]
    assert roster.notes == [(4, "Left out: a hidden row.")]


@FORMATS
def test_a_merged_name_is_one_child(saved):
    rows = [["Name", "Parent"], ["Ivy", "Jo"], [None, "Sam"]]
    assert read(saved(rows, merged=[(2, 3)])) == ["Ivy"]


@pytest.mark.parametrize(
    "cell", [datetime.date(2030, 1, 3), datetime.time(3), "03-Jan", "03. Jan", "1/3/2030", "3月1日"]
)
def test_a_class_that_became_a_date_is_flagged_once(cell):
    roster = roster_of(xlsx([["Name", "Class"], ["Ivy", cell], ["Uwe", cell], ["Lou", "3-1"]]))
    [(line, message)] = roster.warnings
    assert (len(roster.entries), line) == (3, 2)
    assert "looks like a date" in message


def test_a_choice_holds_for_each_sheet_with_those_headings():
    sheets = {"1a": [["Name", "Set"], ["Ivy", "Red"]], "1b": [["Name", "Set"], ["Uwe", "Blue"]]}
    content = workbook(**sheets, **{"1c": [["Born", "Name"], ["2018", "Lou"]]})
    assert read(content, columns="whole_name group") == ["Ivy||1a|Red", "Uwe||1b|Blue", "Lou||1c"]


def test_a_workbook_is_read_below_its_title():
    rows = [["Our pupils"], [], [None, *HEADINGS, "Born", "Class"]]
    rows.append([None, "Hale", "Ivy", datetime.date(2018, 5, 4), 301.0])
    content = workbook(Notes=[["Sent by the office"]], List=rows, hidden=[HEADINGS, ["X", "Y"]])
    assert read(content) == ["Ivy|Hale|301"]
    assert roster_of(content).entries[0].line == 4


def test_each_sheet_is_a_class_except_that_of_the_staff():
    sheets = {"1a": ["Hale", "Ivy"], "1b": ["Roth", "Uwe"], "Teachers": ["Marsh", "Jo"]}
    content = workbook(**{title: [HEADINGS, row] for title, row in sheets.items()})
    assert read(content) == ["Ivy|Hale|1a", "Uwe|Roth|1b"]


def test_a_csv_file_that_excel_opened_in_one_column_is_split():
    assert read(workbook(A=[["Vorname;Name"], ["Uwe;Roth"]])) == ["Uwe|Roth"]
    assert read(workbook(A=[["Roth, Uwe"], [], ["Ivy Hale"]])) == ["Uwe|Roth", "Ivy|Hale"]


def test_the_longest_list_is_read_and_one_row_more_is_refused():
    longest = "First name\n" + "Ivy\n" * MOST_ROWS
    assert len(read_roster(longest).entries) == MOST_ROWS
    with pytest.raises(Unreadable, match="more than 20000 rows"):
        read_roster(longest + "Uwe\n")


def _lying_zip() -> bytes:
    content = bytearray(zipped({"users.csv": b"a" * 10**6}))
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, 100)
    return bytes(content)


def _far_corners() -> bytes:
    """A few bytes, for which calamine asks for 500 GB."""
    archive = zipfile.ZipFile(io.BytesIO(workbook(A=[["Ivy", "Hale"]])))
    parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped({name: xml.replace(b'r="B1"', b'r="XFD1048576"') for name, xml in parts.items()})


REFUSED = {
    "larger than 5 MB": lambda: b"a" * (MOST_BYTES + 1),
    "over 30 MB": lambda: zipped({"users.csv": bytes(MOST_UNPACKED + 1)}),
    "rows": lambda: ods([["Ivy"]], repeated=2 * MOST_ROWS),
    "damaged": _lying_zip,
    "is damaged": lambda: workbook(A=[["Ivy"]])[:-40],
    "file is damaged": lambda: xls([["Ivy"]])[:1500],
    "too large": _far_corners,
    "no users.csv": lambda: zipped({"manifest.csv": "propertyName,value"}),
    "kind of file": lambda: b"%PDF-1.7 Ivy Hale",
    "Save it as XLSX": lambda: b"<html><table><tr><td>Ivy",
    "cannot be read": lambda: bytes(range(1, 256)) * 4,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_with_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read_roster(REFUSED[cause]())


PIECES = [*',;\t|"\n\r\0 .-/()、', "Name", "Vorname", "Class", "Role", "Total", "Pupil", "李", "3a"]


@settings(max_examples=300)
@given(
    st.binary().map(b"a".__add__)
    | st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)
)
def test_anything_is_read_or_refused(content):
    with contextlib.suppress(Unreadable):
        for entry in roster_of(content).entries:
            assert 0 < len(entry.name.first) <= 60
            assert b"\0" not in f"{entry.name}{entry.classroom}".encode()
