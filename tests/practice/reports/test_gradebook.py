import csv
import io
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from classrooms.enrolment import add_pupils, move_pupils
from classrooms.models import Pupil
from classrooms.names import Name
from games.tables.options import Options
from practice.assignments.recipients import Audience
from practice.assignments.setting import set_work
from practice.assignments.tasks import GameTask
from practice.attempts.counting import Share
from practice.reports.timeline import Series, mean_of
from practice.set_work.grades import columns_for
from tests.cast import signed_in
from tests.practice.reports import work
from tests.practice.reports.work import a_drill, does, solves
from tests.practice.set_work.work import a_mission, day, later, url


def sheet(client, name, classroom, kind, **query):
    """Rows of text, by their first cell."""
    url = reverse(f"practice:{name}", args=[classroom.uid])
    file = client.get(url, {"download": kind, **query}).content
    if kind == "csv":
        rows = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    else:
        cells = load_workbook(io.BytesIO(file)).active.values
        rows = (["" if value is None else str(value) for value in row] for row in cells)
    return {first: rest for first, *rest in rows}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_gradebook_exports_its_grades_and_work_not_done_is_empty(
    as_teacher, classroom, mia, ben, kind
):
    drill = a_drill(classroom)
    solves(mia, drill)
    solves(ben, drill, puzzles=1)
    game = set_work(classroom=classroom, task=GameTask(Options(short=True)))
    game.results.create(pupil=ben, short=True, chances=4, cracked=0, finished_at=timezone.now())
    rows = sheet(as_teacher, "gradebook", classroom, kind)
    today = timezone.localdate()
    assert rows == {
        "Pupil": ["Last name", f"Secret Code: Short board ({today})", f"Sums ({today})"],
        "Ben": ["Okafor", "0", ""],
        "Emre": ["", "", ""],
        "Mia": ["Koch", "", "100"],
        "Zoé": ["", "", ""],
        "Class average": ["", "0", "100"],
    }
    page = as_teacher.get(reverse("practice:gradebook", args=[classroom.uid])).text
    assert [page.count(text) for text in ("<td>100%", "<td>0%", "1 of 2 done")] == [2, 2, 1]
    assert page.count("gauge low") == 2
    assert sheet(as_teacher, "gradebook", classroom, kind, work="games")["Ben"] == ["Okafor", "0"]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_operations_export_the_numbers_on_the_screen(as_teacher, classroom, mia, kind):
    does(mia, *[work.KNOWS_7_BY_8] * 4, work.MISSES_7_BY_8, work.SHUNS_DIVISION)
    does(mia, work.ADDS, source="game")
    rows = sheet(as_teacher, "operations", classroom, kind, work="drills")
    mine = dict(zip(rows["Pupil"], rows["Mia"], strict=True))
    assert (mine["Rolls"], mine["Addition: Used"], mine["Addition: Correct (%)"]) == ("6", "0", "")
    assert [n for title, n in mine.items() if "Multiplication" in title] == ["5", "80", "5", "5"]
    assert [n for title, n in mine.items() if "Division" in title] == ["0", "", "0", "1"]
    assert set(rows["Zoé"]) == {""}


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1"])
def test_a_name_or_title_that_looks_like_a_formula_stays_text(as_teacher, classroom, mia, text):
    Pupil.objects.filter(pk=mia.pk).update(name=text)
    a_drill(classroom, title=text)
    rows = sheet(as_teacher, "gradebook", classroom, "csv")
    assert f"'{text}" in rows
    assert rows["Pupil"][1].startswith(f"'{text}")
    file = as_teacher.get(reverse("practice:gradebook", args=[classroom.uid]), {"download": "xlsx"})
    cells = [cell for row in load_workbook(io.BytesIO(file.content)).active for cell in row]
    assert [cell.data_type for cell in cells if str(cell.value).startswith(text)] == ["s", "s"]


def test_a_csv_file_opens_in_a_german_excel_with_its_accents(teacher, classroom):
    teacher.language, classroom.name = "de", 'Füchse "3b"\\'
    teacher.save()
    classroom.save()
    url = reverse("practice:operations", args=[classroom.uid])
    file = signed_in(teacher).get(url, {"download": "csv"})
    assert file.content.startswith(b"\xef\xbb\xbf")
    assert "\r\nZoé;;" in file.content.decode()
    assert "filename*=utf-8''f%C3%BCchse-3b-" in file["Content-Disposition"]


@pytest.mark.parametrize(
    ("due_on", "midnight"),
    [
        (date(2025, 3, 29), datetime(2025, 3, 29, 23, tzinfo=UTC)),
        (date(2025, 3, 30), datetime(2025, 3, 30, 22, tzinfo=UTC)),
        (date(2025, 10, 26), datetime(2025, 10, 26, 23, tzinfo=UTC)),
    ],
)
def test_work_is_late_from_the_schools_midnight_across_clock_changes(
    classroom, mia, ben, due_on, midnight
):
    drill = a_drill(classroom, length=1, due_on=due_on)
    solves(mia, drill, now=midnight - timedelta(seconds=1))
    solves(ben, drill, now=midnight)
    assert [grade.late for grade in columns_for([mia, ben], [drill.assignment])[0].grades] == [
        False,
        True,
    ]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_today_is_the_schools_day(settings, as_teacher, classroom, mia, zone):
    """At any moment, one of these two zones is on another day than UTC."""
    settings.TIME_ZONE = zone
    today = timezone.now().astimezone(timezone.get_default_timezone()).date()
    drills = [a_drill(classroom, due_on=day).assignment for day in (today, today - timedelta(1))]
    assert [column.grades[0].late for column in columns_for([mia], drills)] == [False, True]
    does(mia, work.ADDS)
    does(mia, work.ADDS, work.ADDS, days_ago=1)
    assert sheet(as_teacher, "operations", classroom, "csv", period="today")["Mia"][1] == "1"


def test_a_moved_pupil_keeps_their_grades_and_attempts(
    as_teacher, classroom, other_teacher, other_classroom, mia
):
    drill = a_drill(classroom)
    solves(mia, drill)
    move_pupils(pupils=[mia], to=other_classroom)
    new_teacher = signed_in(other_teacher)
    page = new_teacher.get(reverse("practice:pupil_grades", args=[mia.uid])).text
    assert all(text in page for text in ("Sums", "Former class", "100%"))
    assert str(drill.uid) not in page
    assert sheet(new_teacher, "operations", other_classroom, "csv")["Mia"][1] == "2"
    assert sheet(as_teacher, "gradebook", classroom, "csv")["Mia"] == ["Koch", "100"]


def test_nobody_is_late_for_what_was_due_before_they_joined(classroom, mia, linh):
    drill = a_drill(classroom, due_on=timezone.localdate() - timedelta(days=1))
    move_pupils(pupils=[linh], to=classroom)
    linh.refresh_from_db()
    [new] = add_pupils(classroom=classroom, names=[Name("Ada")])
    [column] = columns_for([mia, linh, new], [drill.assignment])
    assert [grade.late for grade in column.grades] == [True, False, False]


def test_an_export_heading_has_the_due_date_that_the_page_shows(as_teacher, classroom):
    a_drill(classroom, due_on=date(2040, 3, 1))
    assert sheet(as_teacher, "gradebook", classroom, "csv")["Pupil"][1] == "Sums (Due 2040-03-01)"


def test_the_pages_explain_their_numbers(as_teacher, classroom, mia):
    work.avoids_division(mia)
    overview, operations = (
        as_teacher.get(reverse(f"practice:{name}", args=[classroom.uid])).text
        for name in ("overview", "operations")
    )
    assert "A roll <em>invites</em>" in overview
    assert "includes missions and free practice" in overview
    assert '0 of 6 <span class="badge warning">too seldom' in operations


def test_typed_answers_are_shown_in_the_signs_of_the_class(as_teacher, classroom, mia):
    classroom.language = "de"
    classroom.save()
    does(mia, ([5, 5, 4], 21, "5*5-4"))
    assert "5·5−4" in as_teacher.get(reverse("practice:pupil_report", args=[mia.uid])).text


def test_the_detailed_export_says_why_a_grade_is_missing(teacher, classroom, mia, ben):
    emre = classroom.pupils.get(name="Emre")
    drill = a_drill(classroom, due_on=day(0), chosen=[mia, ben, emre])
    solves(ben, drill, puzzles=1)
    with later(1):
        solves(mia, drill)
        rows = sheet(signed_in(teacher), "gradebook", classroom, "xlsx", show="status")
    assert rows["Mia"][:6] == ["Koch", "Sums", "Drill", "", str(day(0)), str(day(0))]
    assert {name: row[6:12] for name, row in rows.items()} == {
        "Pupil": ["Status", "Late", "Grade (%)", "Puzzles done", "Puzzles in all", "Finished on"],
        "Ben": ["Begun", "late", "", "1", "2", ""],
        "Emre": ["Not started", "late", "", "", "", ""],
        "Mia": ["Finished", "late", "100", "2", "2", str(day(1))],
        "Zoé": ["Not set for this pupil", "", "", "", "", ""],
    }


def test_work_for_different_pupils_shares_a_column(as_teacher, classroom):
    pupils = list(classroom.pupils.all())
    for _ in range(6):
        for some in (pupils[:2], pupils[2:3], pupils[3:]):
            a_mission(classroom, audience=Audience(pupils=some))
    a_mission(classroom)
    [page] = as_teacher.get(url("gradebook", classroom)).context["sheets"]
    assert [len(lane) for lane in page.lanes] == [1] + [3] * 6
    assert {len(cell) for _, cells in page.rows for cell in cells} == {1}
    letters = {pupil: [cell[0][0] for cell in cells] for pupil, cells in page.rows}
    assert [letters[pupil] for pupil in pupils] == [["", *letter * 6] for letter in "CCBA"]


def test_a_page_of_a_longer_gradebook_says_which_part_it_is(as_teacher, classroom):
    for days in range(15):
        with later(days - 14):
            a_mission(classroom)
    last = as_teacher.get(url("gradebook", classroom), {"page": 2}).text
    assert re.search(r"Page 2 of 2 · Drills and games · (.+) to \1</p>", last)
    whole = as_teacher.get(url("gradebook", classroom), {"page": "all"})
    assert [len(page.lanes) for page in whole.context["sheets"]] == [14, 1]


def test_a_half_is_rounded_up_as_in_a_spreadsheet(as_teacher, classroom, mia, ben):
    game = set_work(classroom=classroom, task=GameTask(Options(short=True)))
    for pupil, chances, cracked in ((mia, 8, 5), (ben, 50, 31)):
        done = {"chances": chances, "cracked": cracked, "finished_at": timezone.now()}
        game.results.create(pupil=pupil, short=True, **done)
    rows = sheet(as_teacher, "gradebook", classroom, "csv")
    assert [rows[name][1] for name in ("Mia", "Ben", "Class average")] == ["63", "62", "63"]
    assert Share(33, 40).percent == 83
    mean = mean_of([Series(mia, 0, [2], [120]), Series(ben, 0, [3], [180])])
    assert (mean.known, mean.minutes) == ([3], [3])


def test_a_pupils_chart_has_the_figures_of_their_table(as_teacher, mia):
    does(mia, *[work.KNOWS_7_BY_8] * 4, work.MISSES_7_BY_8, ([7, 8], 56, work.GIVE_UP))
    page = as_teacher.get(url("pupil_report", mia)).text
    chart = re.search(r'aria-label="Multiplication: .*?</svg>', page, re.DOTALL)[0]
    assert re.findall(r">([^<>]*\d%?)</text>", chart) == ["6", "5", "Correct 80%"]
    row = re.search(r'"row">Multiplication</th>(.*?)</tr>', page, re.DOTALL)[1]
    assert re.findall(r">([^<>]+)</td>", row) == ["5", "80%", "5 of 6"]
