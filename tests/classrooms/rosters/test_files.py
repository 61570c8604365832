import contextlib
import datetime
import struct
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.rosters.reader import read_roster
from classrooms.rosters.roster import MOST_BYTES, MOST_ROWS, MOST_UNPACKED, Unreadable
from tests.classrooms.rosters.files import read, workbook, zipped

HEADINGS = ["Last name", "First name"]
ONEROSTER = {
    "users.csv": "sourcedId,status,role,givenName,familyName\n"
    "a,,student,Ivy,Hale\nb,,teacher,Jo,Marsh\nc,,student,Uwe,Roth\nd,tobedeleted,student,Lou,P\n",
    "classes.csv": "sourcedId,title,classType\nm,Maths,scheduled\nh,5H,homeroom\n",
    "enrollments.csv": "classSourcedId,userSourcedId,role\n"
    "m,a,student\nh,a,student\nh,b,teacher\nm,c,student\n",
}


def test_a_workbook_is_read_below_its_title():
    rows = [["Our pupils"], [], [None, *HEADINGS, "Born", "Class"]]
    rows.append([None, "Hale", "Ivy", datetime.date(2018, 5, 4), 301.0])
    content = workbook(Notes=[["Sent by the office"]], List=rows, hidden=[HEADINGS, ["X", "Y"]])
    assert read(content) == ["Ivy|Hale|301"]
    assert read_roster(content).entries[0].line == 4


def test_each_sheet_is_a_class_except_that_of_the_staff():
    sheets = {"1a": ["Hale", "Ivy"], "1b": ["Roth", "Uwe"], "Teachers": ["Marsh", "Jo"]}
    content = workbook(**{title: [HEADINGS, row] for title, row in sheets.items()})
    assert read(content) == ["Ivy|Hale|1a", "Uwe|Roth|1b"]


def test_a_csv_file_that_excel_opened_in_one_column_is_split():
    assert read(workbook(A=[["Vorname;Name"], ["Uwe;Roth"]])) == ["Uwe|Roth"]
    assert read(workbook(A=[["Roth, Uwe"], [], ["Ivy Hale"]])) == ["Uwe|Roth", "Ivy|Hale"]


def test_oneroster_gives_each_student_their_home_room():
    assert read(zipped(ONEROSTER)) == ["Ivy|Hale|5H", "Uwe|Roth|Maths"]


def test_oneroster_1_2_has_its_roles_in_a_file_of_their_own():
    files = ONEROSTER | {
        "users.csv": "sourcedId,givenName,familyName\na,Ivy,Hale\nb,Jo,Marsh\n",
        "roles.csv": "userSourcedId,roleType,role\na,primary,student\nb,primary,teacher\n",
    }
    in_a_folder = {f"export/{name}": text.encode("utf-8-sig") for name, text in files.items()}
    assert read(zipped(in_a_folder | {"__MACOSX/._users.csv": "\0"})) == ["Ivy|Hale|5H"]


def test_two_oneroster_classes_of_one_title_stay_two():
    classes = "sourcedId,title,classCode\nm,Maths,M1\nh,Maths,M2\n"
    enrolled = "classSourcedId,userSourcedId,role\nh,a,student\nm,c,student\n"
    files = ONEROSTER | {"classes.csv": classes, "enrollments.csv": enrolled}
    assert read(zipped(files)) == ["Ivy|Hale|Maths (M2)", "Uwe|Roth|Maths (M1)"]


def test_the_longest_list_is_read_and_one_row_more_is_refused():
    longest = "First name\n" + "Ivy\n" * MOST_ROWS
    assert len(read_roster(longest).entries) == MOST_ROWS
    with pytest.raises(Unreadable, match="more than 20000 rows"):
        read_roster(longest + "Uwe\n")


def _lying_zip() -> bytes:
    content = bytearray(zipped({"users.csv": b"a" * 10**6}))
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, 100)
    return bytes(content)


LONG_SHEET = "<row><c><v>1</v></c></row>" * (2 * MOST_ROWS)
REFUSED = {
    "larger than 5 MB": lambda: b"a" * (MOST_BYTES + 1),
    "over 30 MB": lambda: zipped({"users.csv": bytes(MOST_UNPACKED + 1)}),
    "rows": lambda: zipped({"xl/workbook.xml": "", "xl/worksheets/sheet1.xml": LONG_SHEET}),
    "damaged": _lying_zip,
    "damaged or": lambda: workbook(A=[["Ivy"]])[:-40],
    "is damaged": lambda: zipped(ONEROSTER, zipfile.ZIP_BZIP2),
    "no users.csv": lambda: zipped({"manifest.csv": "propertyName,value"}),
    "no column “role”": lambda: zipped({"users.csv": "sourcedId,givenName,familyName\na,b,c"}),
    "kind of file": lambda: b"%PDF-1.7 Ivy Hale",
    "Save it as XLSX": lambda: b"<html><table><tr><td>Ivy",
    "not a class list": lambda: bytes(range(1, 256)) * 4,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_with_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read_roster(REFUSED[cause]())


PIECES = [*',;\t|"\n\r\0 .-/()、', "Name", "Vorname", "Class", "Role", "Total", "Pupil", "李", "3a"]
SAMPLES = [workbook(A=[HEADINGS, ["Hale", "Ivy"]]), zipped(ONEROSTER, zipfile.ZIP_STORED)]


@st.composite
def damaged_files(draw):
    content = bytearray(draw(st.sampled_from(SAMPLES)))
    content[draw(st.integers(0, len(content) - 1))] = draw(st.integers(0, 255))
    return bytes(content)


@settings(max_examples=300)
@given(
    st.binary()
    | st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)
    | damaged_files()
)
def test_anything_is_read_or_refused(content):
    with contextlib.suppress(Unreadable):
        for entry in read_roster(content).entries:
            assert 0 < len(entry.name.first) <= 60
            assert b"\0" not in f"{entry.name}{entry.classroom}".encode()
