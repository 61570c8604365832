import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classrooms import school_year
from classrooms.enrolment import create_classroom
from classrooms.names import Name
from classrooms.teachers import change_duties
from practice.models.checks import Check
from tests.cast import PASSWORD, signed_in
from tests.practice.reports.work import checked

PAGE = reverse("practice:all_classes")


@pytest.fixture
def lead(other_teacher):
    change_duties(teacher=other_teacher, is_lead=True)
    return signed_in(other_teacher)


def test_the_lead_sees_each_class_in_use_and_no_pupil(lead, teacher, mia, ben, linh):
    school_year.archive(classroom=create_classroom(teacher=teacher, name="old"))
    create_classroom(teacher=teacher, name="=10a")
    for pupil, start, now in [(mia, 30, 50), (ben, 40, 60)]:
        checked(pupil, start, days_ago=80)
        checked(pupil, now)
    checked(linh, 20, days_ago=80)
    Check.objects.update(seconds=300)
    file = lead.get(PAGE, {"download": "csv"}).content.decode("utf-8-sig")
    rows = {row["Class"]: row for row in csv.DictReader(file.splitlines())}
    shown = ("Pupils", "Active pupils", "Minutes worked", "Minutes a pupil", "Level", "Change")
    assert {name: [row[title] for title in shown] for name, row in rows.items()} == {
        "3b": ["4", "2", "10", "3", "55", "20"],
        "4a": ["1", "0", "0", "0", "20", ""],
        "'=10a": ["0", "0", "0", "", "", ""],
        "School": ["5", "2", "10", "2", "55", "20"],
    }
    page = lead.get(PAGE, {"period": "year"}).text
    assert "3 / 5" in page
    assert "Mia" not in page + file


def test_more_classes_take_no_more_queries(lead, teacher, mia):
    def queries():
        lead.get(PAGE)
        with CaptureQueriesContext(connection) as made:
            lead.get(PAGE)
        return len(made)

    checked(mia, 30)
    few = queries()
    for name in "abc":
        more = create_classroom(teacher=teacher, name=name, names=[Name("Al"), Name("Bo")])
        checked(more.pupils.first(), 30)
    assert queries() == few


def test_a_lead_with_no_class_starts_here(client, lead, other_teacher):
    def starts():
        sent = {"name": other_teacher.name, "password": PASSWORD}
        return {client.post("/teach/sign-in/", sent).url, client.get("/").url}

    assert starts() == {PAGE}
    client.logout()
    create_classroom(teacher=other_teacher, name="2a")
    assert starts() == {reverse("classrooms:classes")}
