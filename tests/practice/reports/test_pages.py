import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classrooms.enrolment import create_classroom
from classrooms.names import Name
from games.tables.options import Options
from practice.assignments.setting import set_work
from practice.assignments.tasks import GameTask
from practice.drills.assigning import set_drill
from practice.drills.starting import start_drill
from practice.exercises.mixes import Mix, Part
from practice.reports.views import ATTEMPTS_A_PAGE
from tests.practice.course.work import finish
from tests.practice.known_puzzle import rolls_in
from tests.practice.reports import work
from tests.practice.reports.work import does

CLASS_PAGES = ["overview", "operations", "facts", "over_time", "gradebook", "lesson"]
PAGES = [(name, "") for name in CLASS_PAGES] + [("over_time", "objectives"), ("over_time", "time")]


def get(client, name, about, **query):
    return client.get(reverse(f"practice:{name}", args=[about.uid]), query)


def test_reports_make_as_many_queries_for_a_large_class_as_for_a_small_one(teacher, as_teacher):
    def queries(size):
        names = [Name(f"Child {n}") for n in range(size)]
        classroom = create_classroom(teacher=teacher, name=str(size), names=names)
        set_work(classroom=classroom, task=GameTask(Options()))
        drill = work.a_drill(classroom, length=1)
        for pupil in classroom.pupils.all():
            work.solves(pupil, drill)
            does(pupil, *[work.MISSES_7_BY_8] * 3, days_ago=9)
            work.goes_at(pupil, "add", flawless=[0, 0])
            work.checked(pupil, 20, days_ago=9)
            work.checked(pupil, 30)
        counts = {}
        for name, show in PAGES:
            with CaptureQueriesContext(connection) as made:
                assert "Child 1" in get(as_teacher, name, classroom, show=show).text
            counts[name, show] = len(made)
        return counts

    assert queries(2) == queries(30)


@pytest.mark.parametrize(("name", "show"), PAGES)
def test_a_class_with_no_pupils_has_every_page(teacher, as_teacher, name, show):
    classroom = create_classroom(teacher=teacher, name="1a")
    for download in ("", "csv"):
        assert get(as_teacher, name, classroom, show=show, download=download).status_code == 200


def test_too_little_data_is_said_and_never_shown_as_zero_percent(as_teacher, classroom, mia):
    does(mia, work.MISSES_7_BY_8)
    table = get(as_teacher, "operations", classroom).text.split("<tbody>")[1].split("</table>")[0]
    assert "too few" in table
    assert table.count("No work in this period.") == 3
    assert "%" not in table


def test_the_heat_map_opens_on_the_worst_operation(as_teacher, classroom, mia, ben):
    for pupil in mia, ben:
        does(pupil, *[([56, 7], 8, "56/7=9", "56/7=8")] * 2)
    assert get(as_teacher, "facts", classroom).context["operation"] == "divide"


def test_a_heat_map_runs_to_12_and_says_in_words_what_is_known(as_teacher, classroom, mia, ben):
    does(mia, *[work.RECALLS_7_BY_8] * 4, work.RECALLS_6_BY_9, ([11, 12], 132, "11*12=122"))
    does(mia, *[([3, 4], 12, "3*4=12")] * 5)
    does(ben, *[work.RECALLS_7_BY_8] * 5, ([11, 12], 132, "11*12=121"), ([2, 6], 12, "2*6=8"))

    def cells(name, about):
        response = get(as_teacher, name, about)
        rows = response.context["map"].rows
        return {str(cell.fact): cell for _, row in rows for cell in row}, response.text

    own, page = cells("pupil_facts", mia)
    states = [own[fact].state for fact in ("7*8", "8*7", "6*9", "12*11", "3*4", "12*12")]
    assert states == ["known", "known", "begun", "shaky", "unseen", "unseen"]
    assert page.count('<span class="unseen">Known</span>') == 2
    of_class, page = cells("facts", classroom)
    assert (of_class["7*8"].state, of_class["11*12"].state) == ("known", "shaky")
    assert (of_class["2*6"].shaky, of_class["2*6"].state) == (1, "begun")
    assert "Pupils: 2 known, 0 shaky" in page


def test_a_pupils_page_lists_every_attempt_as_text(as_teacher, mia):
    does(mia, ([3, 4], 7, "<b>3+4</b>"), days_ago=400)
    does(mia, *[work.ADDS] * ATTEMPTS_A_PAGE)
    assert get(as_teacher, "pupil_report", mia).text.count(">3+4<") == ATTEMPTS_A_PAGE
    assert "&lt;b&gt;3+4" in get(as_teacher, "pupil_report", mia, page=2).text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"first": "2026-02-30"}, "Enter a valid date"),
        ({"last": "9999-12-31"}, "The year must be from 2020 to 2999"),
        ({"first": "2026-03-02", "last": "2026-03-01"}, "must not come before the first"),
        ({"work": "\x00"}, "Select a valid choice"),
    ],
)
def test_a_wrong_filter_is_named_and_left_out(as_teacher, classroom, query, message):
    assert message in get(as_teacher, "operations", classroom, download="csv", **query).text


def test_another_classs_drill_is_no_filter(as_teacher, classroom, other_classroom):
    drill = work.a_drill(other_classroom, title="Theirs")
    page = get(as_teacher, "operations", classroom, drill=drill.uid).text
    assert "no such drill" in page
    assert "Theirs" not in page


def test_every_kind_is_listed_and_counted_but_only_rolls_use_an_operation(as_teacher, mia):
    numbers = rolls_in("mixed")
    kinds = ["hidden_code", "missing_die", "missing_signs", "find_slip", "case_notes"]
    mix = Mix(tuple(Part(kind, numbers) for kind in kinds))
    drill = set_drill(classroom=mia.classroom, title="All", mix=mix, length=5)
    finish(start_drill(pupil=mia, drill=drill), misses=1)
    page = get(as_teacher, "pupil_report", mia)
    assert page.text.count('class="asked"') == 5
    total = page.context["total"]
    assert (total.questions, total.rolls, sum(use.used for use in total.uses)) == (5, 0, 0)
    assert [total.kinds[kind].part for kind in kinds] == [0, 1, 1, 1, 1]

    url = reverse("practice:operations", args=[mia.classroom.uid])
    assert "Find the slip" in as_teacher.get(url).text
    rows = csv.DictReader(as_teacher.get(url, {"download": "csv"}).text.splitlines()[:9])
    [row] = [row for row in rows if row["Questions"] and "Mia" in row.values()]
    assert rows.fieldnames[18:20] == ["Division: Invited", "Questions"]
    assert (row["Rolls"], row["Hidden code: Questions"]) == ("0", "1")
    assert row["Missing die: Right at the first try"] == "1"


def test_the_hardest_facts_are_the_shaky_cells(as_teacher, classroom, mia, ben):
    for pupil in mia, ben:
        does(pupil, *[([7, 8], 56, "7*8=54")] * 2, *[work.RECALLS_7_BY_8] * 7)
        does(pupil, ([11, 12], 132, "11*12=122"))
    page = get(as_teacher, "facts", classroom).context
    states = {str(cell.fact): cell.state for _, row in page["map"].rows for cell in row}
    assert (states["7*8"], states["11*12"]) == ("known", "shaky")
    assert [(str(hard.fact), hard.shaky.part) for hard in page["hardest"]] == [("11*12", 2)]


def test_an_attempt_names_its_kind_of_slip(as_teacher, mia):
    does(mia, ([7, 8], 56, "7*8=65"))
    assert "Swaps the digits" in get(as_teacher, "pupil_report", mia).text.split('id="attempts"')[1]


def test_the_chart_the_card_and_the_table_give_an_operation_one_figure(as_teacher, classroom, mia):
    work.avoids_division(mia)
    # Division where it is invited, where it is not, and an unfinished roll, which is no evidence.
    does(mia, work.DIVIDES, ([8, 2, 1, 4], 5, "8/2+1"), ([8, 2], 4, "8-2"))
    table = get(as_teacher, "operations", classroom)
    division, bars = table.context["report"].total.chart[3]
    assert (division.used, [count for _, count, _ in bars]) == (2, [8, 1])
    assert '<td class="number avoided">1 of 8' in table.text
    for name, about in ("overview", classroom), ("pupil_report", mia):
        page = get(as_teacher, name, about).text
        assert "Division: Used when invited 1 of 8" in page
        assert "1 of 8" in page.split("Used ÷ when the roll invited it")[1].split("</ul>")[0]
    [period] = get(as_teacher, "over_time", classroom, show="time").context["trend"].periods
    assert period.uses[3] == division.chances


@pytest.mark.parametrize(
    ("pages", "linked"),
    [
        (
            ["practice:overview", "practice:operations", "practice:facts", "practice:over_time"],
            [f"practice:{n}" for n in ("gradebook", "homework", "class_course", "class_checks")],
        ),
        (["classrooms:pupils"], ["practice:class_rewards", "classrooms:settings"]),
    ],
)
def test_a_tabs_further_links_are_on_each_of_its_pages(as_teacher, classroom, pages, linked):
    for page in pages + linked:
        header = as_teacher.get(reverse(page, args=[classroom.uid])).text.split("</header>")[0]
        assert all(f'"{reverse(one, args=[classroom.uid])}"' in header for one in linked), page
