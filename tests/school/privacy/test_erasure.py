import subprocess
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from classrooms import enrolment, school_year
from classrooms.models import Classroom, Pupil, School
from classrooms.names import Name
from games.models import Move, Table
from school.privacy.erasure import erase_pupils
from school.privacy.export import export_pupil
from school.privacy.retention import erase_expired
from tests.cast import tablet_with
from tests.tables import seated


def test_erasing_takes_everything_of_one_pupil_and_nothing_of_another(game, mia, ben, as_teacher):
    bens, moves = export_pupil(ben)["records"], list(Move.objects.values())
    url = reverse("privacy:erase", args=[mia.uid])
    assert "cannot be undone" in as_teacher.post(url).text
    assert mia.attempts.exists()
    as_teacher.post(url, {"sure": "on"})
    assert not any(export_pupil(mia)["records"].values())
    assert (export_pupil(ben)["records"], list(Move.objects.values())) == (bens, moves)
    page = tablet_with(ben).get(reverse("practice:table", args=[game.uid]))
    assert "Agent Fox" in page.text
    assert "Mia" not in page.text


def test_the_computer_plays_on_for_an_erased_pupil(mia, ben):
    table = seated(mia, ben)
    erase_pupils(pupils=[mia])
    assert Table.objects.get().status == Table.Status.PLAYING
    assert [seat.by_computer for seat in table.seats.all()] == [True, False]


def test_a_namesake_no_longer_tells_of_the_erased(classroom, ben):
    erase_pupils(pupils=enrolment.add_pupils(classroom=classroom, names=[Name("Ben", "Roth")]))
    ben.refresh_from_db()
    assert ben.name == "Ben"


def test_an_erased_name_is_gone_from_the_database_files(transactional_db, classroom):
    def on_disk() -> bool:
        if connection.vendor != "sqlite":
            return Pupil.objects.filter(last_name="Quaxleben").exists()
        file = Path(connection.settings_dict["NAME"])
        parts = [file, file.with_name(f"{file.name}-wal")]
        # Read by another process: closing these files here would drop this one's SQLite locks.
        return b"Quaxleben" in subprocess.run(["cat", *parts], capture_output=True).stdout

    [pupil] = enrolment.add_pupils(classroom=classroom, names=[Name("Ivy", "Quaxleben")])
    enrolment.change_pupil(pupil=pupil, first_name="Ivy, with a longer name that moves her row")
    assert on_disk()
    erase_pupils(pupils=[pupil])
    assert not on_disk()


def test_a_whole_class_is_erased_only_once_it_is_archived(classroom, linh, as_teacher):
    url = reverse("privacy:erase_class", args=[classroom.uid])
    as_teacher.post(url, {"sure": "on"})
    assert Pupil.objects.count() == 5
    school_year.archive(classroom=classroom)
    as_teacher.post(url, {"sure": "on"})
    assert Pupil.objects.get() == linh


@pytest.mark.parametrize(
    ("months", "days", "erased"), [(None, 4000, 0), (12, 360, 0), (12, 367, 4)]
)
def test_retention_erases_only_long_archived_classes(classroom, linh, months, days, erased):
    School.objects.create(pk=1, retention_months=months)
    school_year.change_classroom(classroom=classroom, archived_at=timezone.now() - timedelta(days))
    assert erase_expired() == erased
    assert (Pupil.objects.count(), Classroom.objects.count()) == (5 - erased, 1 if erased else 2)


def test_retention_keeps_the_work_of_a_pupil_who_moved_on(game, classroom, other_classroom, mia):
    enrolment.move_pupils(pupils=[mia], to=other_classroom)
    work = export_pupil(mia)["records"]
    School.objects.create(pk=1, retention_months=1)
    school_year.change_classroom(classroom=classroom, archived_at=timezone.now() - timedelta(40))
    assert erase_expired() == 3
    assert export_pupil(mia)["records"] == work


def test_a_retention_period_ends_within_a_short_month(db):
    School.objects.create(pk=1, retention_months=6)
    archived = Classroom(archived_at=datetime(2026, 8, 31, 12, tzinfo=UTC))
    assert school_year.erased_on(archived) == date(2027, 2, 28)
